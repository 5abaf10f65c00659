//! Places that a program names and the sandbox does not have. A right program may fail for those.

use std::path::Path;

use sandbox::Sandbox;

use crate::files::File;

/// In a script, a word ends at one of these.
const BETWEEN_WORDS: [char; 13] = [
    ' ', '\t', '"', '\'', '=', '<', '>', ';', '|', '&', '(', ')', '`',
];

/// The paths from the root that a source has in quotes.
pub(crate) fn paths_in_source(source: &File) -> Vec<&str> {
    let quoted = source
        .text
        .lines()
        .flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2));
    quoted.filter(|text| is_from_root(text)).collect()
}

/// The paths from the root or from a home folder that a script has outside its comments.
pub(crate) fn paths_in_script(text: &str) -> Vec<&str> {
    let commands = text
        .lines()
        .filter(|line| !line.trim_start().starts_with('#'));
    let words = commands.flat_map(|line| line.split(BETWEEN_WORDS));
    words
        .filter(|word| is_from_root(word) || is_from_a_home(word))
        .collect()
}

/// `/tmp` and `/x/y` are such paths, but `/52` and the `/n` that was meant as `\n` are not.
fn is_from_root(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('/') else {
        return false;
    };
    let has_a_name = rest
        .split('/')
        .next()
        .is_some_and(|name| name.len() > 1 && name.chars().all(char::is_alphanumeric));
    has_a_name && (rest.contains('/') || Path::new(text).is_dir())
}

fn is_from_a_home(word: &str) -> bool {
    let starts_at_home = ["~", "$HOME", "${HOME}"]
        .iter()
        .any(|start| word.starts_with(start));
    starts_at_home && word.contains('/')
}

/// Whether a run cannot count on finding `path`.
pub(crate) fn is_out_of_reach(path: &str, sandbox: &Sandbox) -> bool {
    let is_usual_device = ["/dev/null", "/dev/std", "/dev/fd/"]
        .iter()
        .any(|start| path.starts_with(start));
    let is_within_reach = Path::new(path)
        .canonicalize()
        .is_ok_and(|place| sandbox.may_read(&place) || place.starts_with(sandbox.root().path()));
    !is_usual_device && !is_within_reach
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_told_from_division_and_from_comments() {
        let source = "// see /home/ann/notes\nx = a /b/c; puts(\"/52\"); puts(\"/n\"); open(\"/tmp/total\");";
        assert_eq!(
            paths_in_source(&File::new("a.cc", source.as_bytes()).unwrap()),
            ["/tmp/total"]
        );
        let script = "#!/bin/sh\n# /a/b\ncd ~ann/p1; ./a >/var/log/x; expr 4 / 2; echo ~~~~";
        assert_eq!(paths_in_script(script), ["~ann/p1", "/var/log/x"]);
    }
}
