//! What can be told of a source from its name and its text, in each language that is built.

use std::path::Path;

/// C and C++ are one, since their files are linked together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    C,
    Python,
    Java,
}

/// A header, module or package that a source asks for.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Import {
    /// As an error would name it.
    pub(crate) name: String,
    /// A line that asks for it and does nothing else.
    pub(crate) line: String,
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

/// In lower case, and empty if there is none.
pub(crate) fn extension_of(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

impl Language {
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

    pub(crate) fn imports(self, text: &str) -> Vec<Import> {
        let lines = text.lines().map(str::trim);
        match self {
            Self::C => lines.filter_map(c_import).collect(),
            Self::Python => lines.flat_map(python_imports).collect(),
            Self::Java => lines
                .flat_map(|line| line.split(';'))
                .filter_map(java_import)
                .collect(),
        }
    }

    /// The name and the text of a program that only prints `ok`, after these `imports`.
    pub(crate) fn trivial_program(self, imports: &[Import]) -> (&'static str, String) {
        let (name, body) = match self {
            Self::C => (
                "trivial.cc",
                "#include <cstdio>\nint main() { std::puts(\"ok\"); }",
            ),
            Self::Python => ("trivial.py", "print('ok')"),
            Self::Java => (
                "Trivial.java",
                "class Trivial { public static void main(String[] a) { System.out.println(\"ok\"); } }",
            ),
        };
        let lines: String = imports
            .iter()
            .map(|import| format!("{}\n", import.line))
            .collect();
        (name, format!("{lines}{body}\n"))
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

fn c_import(line: &str) -> Option<Import> {
    let rest = line
        .strip_prefix('#')?
        .trim_start()
        .strip_prefix("include")?;
    let name = rest.split(['<', '>', '"']).nth(1)?;
    Some(Import {
        name: name.to_owned(),
        line: format!("#include <{name}>"),
    })
}

fn python_imports(line: &str) -> Vec<Import> {
    let modules = match line.split_once(' ') {
        Some(("import" | "from", rest)) => rest.split(" import").next().unwrap_or(rest),
        _ => return Vec::new(),
    };
    let names = modules
        .split(',')
        .filter_map(|module| module.trim().split(['.', ' ', ';']).next());
    names
        .filter(|name| !name.is_empty())
        .map(|name| Import {
            name: name.to_owned(),
            line: format!("import {name}"),
        })
        .collect()
}

fn java_import(statement: &str) -> Option<Import> {
    let imported = statement
        .trim()
        .strip_prefix("import ")?
        .trim_start_matches("static ");
    // By custom only the names of classes start with a capital.
    let package: Vec<&str> = imported
        .split('.')
        .take_while(|name| name.starts_with(char::is_lowercase))
        .collect();
    let name = package.join(".");
    Some(Import {
        line: format!("import {name}.*;"),
        name,
    })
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
                Language::C,
                "# include <a/b.hpp>\n#include\"card.h\" // x\n#define A",
                &["a/b.hpp", "card.h"][..],
            ),
            (
                Language::Python,
                "import os, numpy as n\n  from a.b import c, d\nfrom . import e",
                &["os", "numpy", "a"],
            ),
            (
                Language::Java,
                "import java.util.*; import static org.junit.Assert.fail;",
                &["java.util", "org.junit"],
            ),
        ] {
            let found: Vec<String> = language
                .imports(text)
                .into_iter()
                .map(|import| import.name)
                .collect();
            assert_eq!(found, names);
        }
    }
}
