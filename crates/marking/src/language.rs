//! What can be told of a source from its name and its text, in each language that is built.

use std::path::Path;

/// C and C++ are one, since their files are linked together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Language {
    C,
    Python,
    Java,
}

/// The programs that build and run these languages, and those that wrappers often start.
pub(crate) const TOOLS: [&str; 9] = [
    "g++", "gcc", "clang", "python3", "python", "java", "node", "ruby", "perl",
];
/// What Python and Java print first as they die of an exception.
pub(crate) const EXCEPTION_BANNERS: [&str; 2] = [
    "Traceback (most recent call last):",
    "Exception in thread \"",
];
const HEADER_EXTENSIONS: [&str; 6] = ["h", "hh", "hpp", "hxx", "tpp", "inl"];

const TRIVIAL_CPP: &str = r#"#include <cstdio>
int main() { std::puts("ok g++ " __VERSION__); }
"#;
const TRIVIAL_PYTHON: &str = "import sys\nprint('ok Python', sys.version.split()[0])\n";
const TRIVIAL_JAVA: &str = r#"class Trivial { public static void main(String[] words) {
    System.out.println("ok Java " + System.getProperty("java.version"));
} }
"#;

/// In lower case, and empty if there is none.
pub(crate) fn extension_of(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

impl Language {
    pub(crate) const ALL: [Self; 3] = [Self::C, Self::Python, Self::Java];

    /// The language of a source. A header is no source.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        match extension_of(path).as_str() {
            "cc" | "cpp" | "cxx" | "c++" | "c" => Some(Self::C),
            "py" => Some(Self::Python),
            "java" => Some(Self::Java),
            _ => None,
        }
    }

    /// The language of a source or a header.
    pub(crate) fn of_code(path: &Path) -> Option<Self> {
        let is_header = HEADER_EXTENSIONS.contains(&extension_of(path).as_str());
        if is_header {
            Some(Self::C)
        } else {
            Self::of(path)
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::C => "C++",
            Self::Python => "Python",
            Self::Java => "Java",
        }
    }

    /// Whether a source with this `text` could be started.
    pub(crate) fn has_main(self, text: &str) -> bool {
        self == Self::Python || calls_or_defines_main(&without_comments(text))
    }

    /// The modules or packages that a source with this `text` seems to import. A line of a comment
    /// may be among them, so this serves only to put files in order.
    pub(crate) fn imports(self, text: &str) -> Vec<String> {
        let lines = text.lines().map(str::trim);
        match self {
            Self::C => Vec::new(),
            Self::Python => lines.flat_map(python_imports).collect(),
            Self::Java => lines
                .flat_map(|line| line.split(';'))
                .filter_map(java_import)
                .collect(),
        }
    }

    /// The header, module or package that the compiler or interpreter has `said` is missing.
    pub(crate) fn missing_in(self, said: &str) -> Option<&str> {
        let (before, after) = match self {
            Self::C => ("fatal error: ", ": No such file"),
            Self::Python => ("ModuleNotFoundError: No module named '", "'"),
            Self::Java => ("error: package ", " does not exist"),
        };
        said.lines().find_map(|line| {
            let (name, _) = line.split_once(before)?.1.split_once(after)?;
            Some(name)
        })
    }

    /// The name and the text of a program that prints `ok`, and then what has built or run it.
    pub(crate) fn trivial_program(self) -> (&'static str, &'static str) {
        match self {
            Self::C => ("trivial.cc", TRIVIAL_CPP),
            Self::Python => ("trivial.py", TRIVIAL_PYTHON),
            Self::Java => ("Trivial.java", TRIVIAL_JAVA),
        }
    }
}

/// The package that a Java source declares.
pub(crate) fn java_package(text: &str) -> Option<&str> {
    let rest = text
        .lines()
        .find_map(|line| line.trim().strip_prefix("package "))?;
    rest.split(';').next().map(str::trim)
}

fn calls_or_defines_main(code: &str) -> bool {
    code.match_indices("main").any(|(at, word)| {
        let ends_a_longer_name =
            code[..at].ends_with(|last: char| last.is_alphanumeric() || last == '_');
        !ends_a_longer_name && code[at + word.len()..].trim_start().starts_with('(')
    })
}

/// Leaves out the lines that are comments in C or Java.
fn without_comments(text: &str) -> String {
    let is_comment = |line: &&str| line.starts_with("//") || line.starts_with("* ");
    text.lines()
        .map(str::trim)
        .filter(|line| !is_comment(line))
        .collect::<Vec<_>>()
        .join("\n")
}

fn python_imports(line: &str) -> Vec<String> {
    let modules = match line.split_once(' ') {
        Some(("import" | "from", rest)) => rest.split(" import").next().unwrap_or(rest),
        _ => return Vec::new(),
    };
    let names = modules
        .split(',')
        .filter_map(|module| module.trim().split(['.', ' ', ';']).next());
    names
        .filter(|name| !name.is_empty())
        .map(str::to_owned)
        .collect()
}

fn java_import(statement: &str) -> Option<String> {
    let imported = statement
        .trim()
        .strip_prefix("import ")?
        .trim_start_matches("static ");
    // By custom only the names of classes start with a capital.
    let package: Vec<&str> = imported
        .split('.')
        .take_while(|name| name.starts_with(char::is_lowercase))
        .collect();
    Some(package.join("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_main_is_found_in_code_and_not_in_comments() {
        for (text, has_main) in [
            ("int main() {}", true),
            ("auto\nmain (void) -> int {}", true),
            ("public static void main(String[] a) {}", true),
            ("// called from main()\nint domain(int x);", false),
        ] {
            assert_eq!(Language::C.has_main(text), has_main, "{text}");
        }
    }

    #[test]
    fn each_language_names_its_imports() {
        for (language, text, names) in [
            (
                Language::Python,
                "import os, numpy as n\n  from a.b import c, d\nfrom . import e",
                &["os", "numpy", "a"][..],
            ),
            (
                Language::Java,
                "import java.util.*; import static org.junit.Assert.fail;",
                &["java.util", "org.junit"],
            ),
        ] {
            assert_eq!(language.imports(text), names);
        }
    }

    #[test]
    fn a_tool_says_what_is_missing() {
        for (language, said, missing) in [
            (
                Language::C,
                "a.cc:1:10: fatal error: a/b.h: No such file or directory",
                Some("a/b.h"),
            ),
            (
                Language::Python,
                "ModuleNotFoundError: No module named 'numpy'",
                Some("numpy"),
            ),
            (
                Language::Java,
                "A.java:1: error: package org.junit does not exist",
                Some("org.junit"),
            ),
            (Language::Python, "from the top of each pile", None),
        ] {
            assert_eq!(language.missing_in(said), missing);
        }
    }
}
