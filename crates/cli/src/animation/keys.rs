//! The keys that steer an animation, from the bytes that a terminal sends.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Pause,
    Forward,
    Back,
    Enter,
    Faster,
    Slower,
    PlayOn,
    Quit,
    /// The terminal has changed its size, or is ours again after Ctrl-Z.
    Redraw,
}

/// The keys in `typed` that mean something.
pub(super) fn parse(mut typed: &[u8]) -> Vec<Key> {
    let mut keys = Vec::new();
    while !typed.is_empty() {
        let length = match typed {
            // An escape sequence ends with a letter or a tilde.
            [0x1b, b'[' | b'O', rest @ ..] => rest
                .iter()
                .position(|byte| *byte >= b'@')
                .map_or(typed.len(), |last| last + 3),
            _ => 1,
        };
        keys.extend(meaning(&typed[..length]));
        typed = &typed[length..];
    }
    keys
}

fn meaning(sequence: &[u8]) -> Option<Key> {
    Some(match sequence {
        b"\n" | b"\r" => Key::Enter,
        // A Ctrl-D typed before the terminal was ours arrives as a zero byte.
        b"\x04" | b"\0" => Key::PlayOn,
        b" " => Key::Pause,
        // The arrows, and the page keys that presenters' clickers send.
        [0x1b, .., b'B' | b'C'] | b"\x1b[6~" => Key::Forward,
        [0x1b, .., b'A' | b'D'] | b"\x1b[5~" => Key::Back,
        b"+" | b"=" => Key::Faster,
        b"-" | b"_" => Key::Slower,
        b"q" | b"Q" => Key::Quit,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unknown_and_unfinished_sequences_are_passed_over() {
        let typed = b"\x1b[E\x1bx\x1bOq\x1b[1;5C\x1b[5~q\x1b[1";
        assert_eq!(parse(typed), [Key::Forward, Key::Back, Key::Quit]);
    }
}
