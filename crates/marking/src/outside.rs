//! Places that a program names and the sandbox does not have. A right program may fail for those.

use std::path::Path;

use sandbox::Sandbox;

use crate::files::File;

/// In a script, a word ends at one of these.
const BETWEEN_WORDS: [char; 13] = [
    ' ', '\t', '"', '\'', '=', '<', '>', ';', '|', '&', '(', ')', '`',
];

/// What the system says when the sandbox refuses a file or a call, and Java's word for that.
const REFUSALS: [&str; 3] = [
    "Permission denied",
    "Operation not permitted",
    "AccessDeniedException",
];

pub(crate) fn tells_of_a_refusal(printed: &str) -> bool {
    REFUSALS.iter().any(|words| printed.contains(words))
}

/// The paths that a source has in quotes, and that lead out of a submission from its `start` folder.
pub(crate) fn paths_in_source<'a>(source: &'a File, start: &Path) -> Vec<&'a str> {
    let statements = source
        .text
        .lines()
        .filter(|line| !is_comment_or_include(line));
    let quoted = statements.flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2));
    quoted
        .filter(|text| is_from_root(text) || climbs_out(text, start))
        .collect()
}

/// The same for a script, whose paths need no quotes, and may start at a home folder.
pub(crate) fn paths_in_script<'a>(text: &'a str, start: &Path) -> Vec<&'a str> {
    let commands = text.lines().filter(|line| !is_comment_or_include(line));
    let words = commands.flat_map(|line| line.split(BETWEEN_WORDS));
    words
        .filter(|word| is_from_root(word) || is_from_a_home(word) || climbs_out(word, start))
        .collect()
}

fn is_comment_or_include(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

fn climbs_out(path: &str, start: &Path) -> bool {
    let steps_up = path.split('/').take_while(|&name| name == "..").count();
    path.contains('/') && steps_up > start.iter().count()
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
    let path = Path::new(path);
    let is_ours = path.starts_with(sandbox.root().path());
    let is_readable = path.is_absolute()
        && path
            .canonicalize()
            .is_ok_and(|place| sandbox.may_read(&place));
    !is_usual_device && !is_ours && !is_readable
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_told_from_division_and_from_comments() {
        let source = "// see /home/ann/notes\nx = a /b/c; puts(\"/52\"); puts(\"/n\"); open(\"/tmp/total\", \"../a\", \"../../b\");";
        assert_eq!(
            paths_in_source(
                &File::new("a.cc", source.as_bytes()).unwrap(),
                Path::new("src")
            ),
            ["/tmp/total", "../../b"]
        );
        let script = "#!/bin/sh\n# /a/b\ncd ~ann/p1; ./a >/var/log/x; expr 4 / 2; echo ~~~~";
        assert_eq!(
            paths_in_script(script, Path::new("")),
            ["~ann/p1", "/var/log/x"]
        );
    }
}
