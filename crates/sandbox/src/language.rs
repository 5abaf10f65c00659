//! The languages that are built from source, and how.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

/// A source file, by its path within the submission.
#[derive(Debug)]
pub(crate) struct Source {
    pub(crate) path: PathBuf,
    pub(crate) text: String,
    pub(crate) language: &'static Language,
}

#[derive(Debug)]
pub(crate) struct Language {
    extensions: &'static [&'static str],
    /// A file that can be started has one of these in it, spaces apart.
    mains: &'static [&'static str],
    pub(crate) build: fn(&Building) -> io::Result<Built>,
    /// A program that only starts the one named by the variable STAND_IN, with its own arguments.
    stand_in: &'static str,
}

/// The command that starts a program, or the compiler's first error.
pub(crate) type Built = Result<Vec<OsString>, String>;

/// Runs a command in the submission's copy, and gives its first error if it fails.
pub(crate) type Tool<'a> = &'a dyn Fn(Vec<OsString>) -> io::Result<Option<String>>;

/// One program to build.
pub(crate) struct Building<'a> {
    pub(crate) main: &'a Source,
    /// The other files in its language.
    pub(crate) helpers: Vec<&'a Source>,
    /// The submission's copy, and each folder in it that has files.
    pub(crate) root: &'a Path,
    pub(crate) folders: Vec<&'a Path>,
    /// An empty folder for what is built.
    pub(crate) output: PathBuf,
    pub(crate) tool: Tool<'a>,
}

static LANGUAGES: [Language; 3] = [
    Language {
        extensions: &["cc", "cpp", "cxx", "c++", "c"],
        mains: &["intmain(", "voidmain("],
        build: build_c,
        stand_in: "#include <stdlib.h>\n#include <unistd.h>\n\
            int main(int n, char **words) { return n + execv(getenv(\"STAND_IN\"), words); }\n",
    },
    Language {
        extensions: &["py"],
        mains: &[""],
        build: build_python,
        stand_in: "#!/usr/bin/env python3\nimport os, sys\n\
            if __name__ == '__main__': os.execv(os.environ['STAND_IN'], sys.argv)\n",
    },
    Language {
        extensions: &["java"],
        mains: &["voidmain("],
        build: build_java,
        stand_in: "PACKAGE public class NAME { public static void main(String[] words) throws Exception {\n\
            ProcessBuilder process = new ProcessBuilder(words).inheritIO();\n\
            process.command().add(0, System.getenv(\"STAND_IN\"));\n\
            System.exit(process.start().waitFor()); } }\n",
    },
];

impl Language {
    pub(crate) fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?.to_lowercase();
        LANGUAGES
            .iter()
            .find(|language| language.extensions.contains(&&*extension))
    }
}

impl Source {
    pub(crate) fn stem(&self) -> &str {
        self.path
            .file_stem()
            .and_then(|stem| stem.to_str())
            .unwrap_or_default()
    }

    /// Whether it has a `main`, and none of `all` imports it.
    pub(crate) fn is_program(&self, all: &[Self]) -> bool {
        let imports = |line: &str| {
            let mut words = line.split([' ', ',']);
            matches!(words.next(), Some("import" | "from")) && words.any(|word| word == self.stem())
        };
        let squeezed = self.text.replace(char::is_whitespace, "");
        self.language
            .mains
            .iter()
            .any(|main| squeezed.contains(main))
            && !all.iter().any(|other| other.text.lines().any(imports))
    }

    /// The text of a stand-in for it.
    pub(crate) fn stand_in(&self) -> String {
        let package = self
            .package()
            .map_or(String::new(), |name| format!("package {name};"));
        self.language
            .stand_in
            .replace("NAME", self.stem())
            .replace("PACKAGE", &package)
    }

    /// The words in quotes that look like a file's name.
    pub(crate) fn named_files(&self) -> impl Iterator<Item = &str> {
        let is_name = |word: &&str| {
            word.contains(char::is_alphabetic)
                && word.trim_matches('.').contains('.')
                && word
                    .chars()
                    .all(|letter| letter.is_alphanumeric() || "._-".contains(letter))
                && word.len() < 100
        };
        self.text.split(['"', '\'']).filter(is_name).take(20)
    }

    fn package(&self) -> Option<&str> {
        let line = self
            .text
            .lines()
            .find_map(|line| line.trim().strip_prefix("package "))?;
        line.split(';').next().map(str::trim)
    }

    /// Its path as no flag can be.
    fn argument(&self) -> OsString {
        Path::new(".").join(&self.path).into()
    }
}

fn words<const N: usize>(text: &str, more: [OsString; N]) -> Vec<OsString> {
    text.split(' ').map(OsString::from).chain(more).collect()
}

/// The helpers go into a library, from which the linker takes what is needed. So a spare file does
/// no harm, even if it is broken or was included.
fn build_c(
    Building {
        main,
        helpers,
        folders,
        output,
        tool,
        ..
    }: &Building,
) -> io::Result<Built> {
    let (library, program) = (output.join("helpers.a"), output.join("program"));
    let compile = |source: &Source, object: &Path| {
        let is_c = source
            .path
            .extension()
            .is_some_and(|extension| extension == "c");
        let attempt = |compiler: &str| {
            let mut command = words(compiler, [source.argument(), "-o".into(), object.into()]);
            for folder in folders {
                command.extend(["-I".into(), Path::new(".").join(folder).into()]);
            }
            tool(command)
        };
        let error = attempt(if is_c {
            "gcc -w -c"
        } else {
            "g++ -w -c -x c++"
        })?;
        // Some homework needs a newer C++ than the compiler's default.
        let is_mended = error.is_some() && attempt("g++ -w -c -x c++ -std=gnu++2a")?.is_none();
        io::Result::Ok(error.filter(|_| !is_mended))
    };
    let object = output.join("main.o");
    if let Some(error) = compile(main, &object)? {
        return Ok(Err(error));
    }
    let mut link = words("g++ -pthread -o", [program.clone().into(), object.into()]);
    let mut error = tool(link.clone())?;
    if error.is_some() && !helpers.is_empty() {
        let mut archive = words("ar rcs", [library.clone().into()]);
        let mut helper_error = None;
        for (helper, number) in helpers.iter().zip(1..) {
            let object = output.join(format!("{number}.o"));
            match compile(helper, &object)? {
                None => archive.push(object.into()),
                error => helper_error = helper_error.or(error),
            }
        }
        tool(archive)?;
        link.push(library.into());
        error = tool(link)?.map(|error| helper_error.unwrap_or(error));
    }
    Ok(error.map_or(Ok(vec![program.into()]), Err))
}

fn build_python(
    Building {
        main, root, tool, ..
    }: &Building,
) -> io::Result<Built> {
    // Isolated, so that no file of the student's stands in for a module.
    let error = tool(words("python3 -I -m py_compile", [main.argument()]))?;
    Ok(error.map_or(Ok(words("python3 -B", [root.join(&main.path).into()])), Err))
}

fn build_java(
    Building {
        main,
        helpers,
        output,
        tool,
        ..
    }: &Building,
) -> io::Result<Built> {
    let javac = "javac -J-Xmx512m -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -nowarn -d";
    let folder = Path::new(".").join(main.path.parent().unwrap_or(&main.path));
    let alone = words(
        javac,
        [
            output.into(),
            "-sourcepath".into(),
            folder.into(),
            main.argument(),
        ],
    );
    let together = alone
        .iter()
        .cloned()
        .chain(helpers.iter().map(|helper| helper.argument()));
    // A spare file may be broken.
    if let Some(error) = tool(together.collect())?
        && (helpers.is_empty() || tool(alone)?.is_some())
    {
        return Ok(Err(error));
    }
    // Only a public class must be named like its file.
    let declared = main.text.split("class ").skip(1);
    let names = declared.filter_map(|rest| rest.split([' ', '{', '\r', '\n']).next());
    let name = names
        .clone()
        .find(|name| *name == main.stem())
        .or(names.last());
    let package = main
        .package()
        .map_or(String::new(), |package| format!("{package}."));
    let class = package + name.unwrap_or(main.stem());
    let java = "java -Xmx512m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -cp";
    Ok(Ok(words(java, [output.into(), class.into()])))
}

/// The first error in what a compiler said, with the place that Python gives lines before.
pub(crate) fn first_error(said: &str) -> Option<String> {
    let marks = [
        "error:",
        "Error:",
        "undefined reference",
        "multiple definition",
    ];
    let error = said
        .lines()
        .find(|line| marks.iter().any(|mark| line.contains(mark)))?;
    let place = said
        .lines()
        .find_map(|line| line.trim().strip_prefix("File "));
    let error = error.trim().trim_start_matches("./");
    Some(place.map_or(error.to_owned(), |place| format!("{place}: {error}")))
}
