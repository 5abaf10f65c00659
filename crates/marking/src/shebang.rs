//! The first line of a script, which names its interpreter.

pub(crate) struct Shebang<'a> {
    /// Without its folder.
    pub(crate) interpreter: &'a str,
    pub(crate) flags: Vec<&'a str>,
}

impl<'a> Shebang<'a> {
    pub(crate) fn of(text: &'a str) -> Option<Self> {
        let line = text.lines().next()?.strip_prefix("#!")?;
        let mut words = line.split_whitespace();
        let mut interpreter = words.next()?.rsplit('/').next()?;
        if interpreter == "env" {
            interpreter = words.find(|word| !word.starts_with('-'))?;
        }
        Some(Self {
            interpreter,
            flags: words.take_while(|word| word.starts_with('-')).collect(),
        })
    }
}
