//! macOS and Windows take no notice of letter case, so `#include "Card.h"` finds `card.h` there.

use std::path::{Path, PathBuf};

use crate::files::{File, Files};
use crate::language::Language;

/// An include whose file is there, but in another letter case.
#[derive(Debug)]
pub(crate) struct Miscased {
    pub(crate) written: String,
    pub(crate) right: String,
}

/// `files` with each such include put right, and the first of those.
pub(crate) fn with_right_case(files: Files) -> (Files, Option<Miscased>) {
    let mut first = None;
    let mut changed = files.all().to_vec();
    for file in changed
        .iter_mut()
        .filter(|file| Language::of_code(&file.path) == Some(Language::C))
    {
        let includes = file.text.lines().filter_map(included_by);
        let miscased: Vec<Miscased> = includes
            .filter_map(|name| miscased(name, files.all()))
            .collect();
        for Miscased { written, right } in &miscased {
            file.text = file
                .text
                .replace(&format!("\"{written}\""), &format!("\"{right}\""));
        }
        first = first.or(miscased.into_iter().next());
    }
    (Files::new(changed), first)
}

/// The name in quotes, if `line` is an include.
fn included_by(line: &str) -> Option<&str> {
    let directive = line.trim_start().strip_prefix('#')?.trim_start();
    let name = directive.strip_prefix("include")?.trim_start();
    name.strip_prefix('"')?.split('"').next()
}

fn miscased(written: &str, files: &[File]) -> Option<Miscased> {
    let name = written.trim_start_matches(['.', '/']);
    if files.iter().any(|file| file.path.ends_with(name)) {
        return None;
    }
    let depth = Path::new(name).iter().count();
    let mut endings = files.iter().map(|file| {
        let above = file.path.iter().count().saturating_sub(depth);
        file.path.iter().skip(above).collect::<PathBuf>()
    });
    let found = endings.find(|ending| ending.as_os_str().eq_ignore_ascii_case(name))?;
    let steps_up = &written[..written.len() - name.len()];
    Some(Miscased {
        written: written.to_owned(),
        right: format!("{steps_up}{}", found.display()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_include_with_no_file_in_its_own_case_is_changed() {
        let text = "#include \"../Inc/Card.H\"\n# include \"Pile.h\"\n#include \"Other.h\"";
        let files = [
            ("src/a.cc", text),
            ("inc/card.h", ""),
            ("Pile.h", ""),
            ("pile.h", ""),
        ];
        let (files, first) = with_right_case(Files::of(&files));
        let changed = &files.get(Path::new("src/a.cc")).unwrap().text;
        assert_eq!(*changed, text.replace("Inc/Card.H", "inc/card.h"));
        assert_eq!(first.unwrap().written, "../Inc/Card.H");
    }
}
