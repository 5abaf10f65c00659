//! Canvas puts a copy number, such as `-1`, into the name of a file that is handed in again. A
//! student's own `part-1.py` looks the same, so no file is lost or moved from where another wants it.

use std::collections::HashSet;

/// Canvas counts up to this, and then takes a UUID.
const MAX_COPY_NUMBER: char = '7';
/// A UUID, with a 0 for each hexadecimal digit.
const UUID: &str = "-00000000-0000-0000-0000-000000000000";

/// `name` as it would be without a copy number before its extension.
pub(super) fn without_copy_number(name: &str) -> String {
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    match without_uuid(stem).or_else(|| without_count(stem)) {
        Some(own_stem) if !own_stem.is_empty() => format!("{own_stem}{extension}"),
        _ => name.to_owned(),
    }
}

fn without_uuid(stem: &str) -> Option<&str> {
    let (own_stem, ending) = stem.split_at_checked(stem.len().checked_sub(UUID.len())?)?;
    let form = ending.replace(|character: char| character.is_ascii_hexdigit(), "0");
    (form == UUID).then_some(own_stem)
}

fn without_count(stem: &str) -> Option<&str> {
    stem.strip_suffix(|last| ('1'..=MAX_COPY_NUMBER).contains(&last))?
        .strip_suffix('-')
}

/// What a later upload makes of an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Age {
    /// No later upload wants its name.
    Latest,
    /// A later one has the same name but for the number, as `part-2.py` has after `part-1.py`.
    Earlier,
    /// A later one has taken its very name.
    Replaced,
}

/// The names that the uploads so far have taken. They are asked for from the latest upload back.
#[derive(Default)]
pub(super) struct TakenNames(HashSet<String>);

impl TakenNames {
    /// Finds a name for the upload that is called `name`, and would rather be called `wanted`.
    pub(super) fn take(&mut self, name: &str, wanted: &str) -> (String, Age) {
        let (mut free, age) = if self.0.contains(name) {
            (name.to_owned(), Age::Replaced)
        } else if self.0.contains(wanted) {
            (name.to_owned(), Age::Earlier)
        } else {
            (wanted.to_owned(), Age::Latest)
        };
        while !self.0.insert(free.clone()) {
            free = format!("earlier_{free}");
        }
        (free, age)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_canvas_adds_is_taken_off() {
        for (name, without) in [
            ("hw-1.py", "hw.py"),
            ("hw-5-2.h", "hw-5.h"),
            ("proj1_script-7", "proj1_script"),
            ("hw.tar-1.gz", "hw.tar.gz"),
            ("a-0b6f3c1e-52aa-4c0e-9d11-7e3f5a6b8c90.py", "a.py"),
            ("hw-8.py", "hw-8.py"),
            ("hw-2026.py", "hw-2026.py"),
            ("-1.py", "-1.py"),
        ] {
            assert_eq!(without_copy_number(name), without);
        }
    }

    #[test]
    fn every_upload_keeps_a_name_of_its_own() {
        let mut taken = TakenNames::default();
        let names = ["a-2.py", "a-1.py", "a.py", "a.py"]
            .map(|name| taken.take(name, &without_copy_number(name)));
        let expected = [
            ("a.py", Age::Latest),
            ("a-1.py", Age::Earlier),
            ("earlier_a.py", Age::Replaced),
            ("earlier_earlier_a.py", Age::Replaced),
        ];
        assert_eq!(names, expected.map(|(name, age)| (name.to_owned(), age)));
    }
}
