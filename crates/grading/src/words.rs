//! The few plain words that say what a number is.

/// The words that say plainly what a number is. Any other word beside it may change the meaning.
#[derive(Clone, Copy, Debug)]
pub struct PlainWords {
    /// One of these must be there. They have spaces between them.
    pub key: &'static str,
    /// These may be there.
    pub filler: &'static str,
}

impl PlainWords {
    /// Whether `text` has a key word, and nothing but filler beside it.
    pub fn fit(&self, text: &str) -> bool {
        let is_known = |word: &str| is_among(self.key, word) || is_among(self.filler, word);
        !text.contains('%') && words_of(text).all(is_known) && self.has_key(text)
    }

    /// Whether `text` has a key word, whatever stands beside it.
    pub fn has_key(&self, text: &str) -> bool {
        words_of(text).any(|word| is_among(self.key, word))
    }
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphabetic())
        .filter(|word| !word.is_empty())
}

fn is_among(list: &str, word: &str) -> bool {
    // Bytes are split much sooner than characters.
    let mut known = list.as_bytes().split(|&byte| byte == b' ');
    known.any(|known| known.eq_ignore_ascii_case(word.as_bytes()))
}
