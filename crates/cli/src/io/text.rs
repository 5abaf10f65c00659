//! Putting numbers, lists and users' own text into messages.

use std::fmt::Display;
use std::path::Path;

/// `text` with the codes that would drive a terminal spelled out.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if drives_a_terminal(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// `path` for a message.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// Whether `character` is a control code, or one that reorders the text around it.
pub(crate) fn drives_a_terminal(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `path` as one ASCII word that a shell hands back unchanged and no program takes for a flag.
pub fn shell_word(path: &Path) -> String {
    let bytes = path.as_os_str().as_encoded_bytes();
    let looks_like_a_flag = matches!(bytes, [b'-', _, ..]);
    if looks_like_a_flag {
        shell_text(&[b"./", bytes].concat())
    } else {
        shell_text(bytes)
    }
}

/// `bytes` as one ASCII word that a shell hands back unchanged.
pub fn shell_text(bytes: &[u8]) -> String {
    // zsh expands a word that starts with `=`.
    let starts_well = bytes.first().is_some_and(|&first| first != b'=');
    let is_plain = bytes
        .iter()
        .all(|byte| byte.is_ascii_alphanumeric() || b"_-./=".contains(byte));
    if starts_well && is_plain {
        bytes.escape_ascii().to_string()
    } else if bytes.iter().all(|byte| (b' '..=b'~').contains(byte)) {
        format!(
            "'{}'",
            String::from_utf8_lossy(bytes).replace('\'', r"'\''")
        )
    } else {
        format!("$'{}'", bytes.escape_ascii())
    }
}

/// `text` in quotes, as one cell of a CSV file.
pub fn quoted_cell(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// A p-value to four decimals, with its name.
pub fn p_value_text(p_value: f64) -> String {
    if p_value < 0.0001 {
        "p < 0.0001".to_owned()
    } else {
        format!("p = {p_value:.4}")
    }
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// A length of time, roughly.
pub fn duration(seconds: f64) -> String {
    match seconds.ceil() {
        seconds @ ..120.0 => format!("{seconds} s"),
        ..7200.0 => format!("{:.0} min", seconds / 60.0),
        ..172_800.0 => format!("{:.0} h", seconds / 3600.0),
        ..8.64e7 => format!("{:.0} days", seconds / 86_400.0),
        _ => "years".to_owned(),
    }
}

/// Columns two spaces apart, which `stats --column` can read. Each cell comes after its heading.
pub fn table(rows: &[Vec<(&str, String)>]) -> String {
    let mut lines = vec![Vec::new(); rows.len() + 1];
    for (column, &(heading, _)) in rows[0].iter().enumerate() {
        let mut cells = vec![heading];
        cells.extend(rows.iter().map(|row| row[column].1.as_str()));
        let width = cells
            .iter()
            .map(|cell| cell.chars().count())
            .max()
            .unwrap_or(0);
        for (line, cell) in lines.iter_mut().zip(cells) {
            line.push(format!("{cell:>width$}"));
        }
    }
    lines.iter().map(|cells| cells.join("  ") + "\n").collect()
}

/// `1 move`, `2 moves`.
pub fn counted(number: u64, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        grouped(number),
        if number == 1 { "" } else { "s" }
    )
}

/// `3, 7 and 9`.
pub fn join_with_and(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.as_slice() {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    #[test]
    fn control_codes_become_text() {
        assert_eq!(
            printable("é\x1b[2J\n\u{9b}\u{202e}"),
            r"é\u{1b}[2J\n\u{9b}\u{202e}"
        );
    }

    #[test]
    fn a_shell_hands_each_word_back() {
        for name in [
            "a.txt",
            "my deal",
            "it's $(x) `y` \\ \"z\" *",
            "é'\\\n\x1b[0m",
            "~",
            "a;b",
        ] {
            let word = shell_word(Path::new(name));
            let echoed = Command::new("bash")
                .args(["-c", &format!("printf %s {word}")])
                .output();
            assert_eq!(echoed.unwrap().stdout, name.as_bytes(), "{word}");
            assert!(word.bytes().all(|byte| (b' '..=b'~').contains(&byte)));
        }
        assert_eq!(shell_word(Path::new("-x")), "./-x");
        assert_eq!(shell_text(b""), "''");
        assert_eq!(
            [shell_text(b"--skip=1"), shell_text(b"=ls")],
            ["--skip=1", "'=ls'"]
        );
    }

    #[test]
    fn numbers_and_lists_read_naturally() {
        assert_eq!(counted(1_002_030, "game"), "1,002,030 games");
        assert_eq!(counted(1, "game"), "1 game");
        assert_eq!(join_with_and([3, 7, 9]), "3, 7 and 9");
        assert_eq!(join_with_and([3]), "3");
    }
}
