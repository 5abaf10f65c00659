//! `clock_solitaire verify`.

use std::path::PathBuf;

use clap::Args;
use cli::{ClassReport, Format, Input, Report, Verified};

use crate::variant::Variant;

const EXAMPLES: &str = cli::grading_help!(
    "\
Examples:
  clock_solitaire verify class/*.txt
  for i in 1 2 3 4 5; do ./theirs; done | clock_solitaire verify -"
);

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Options {
    /// What one program printed, of one game or many, up to 64 MiB; - is stdin
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    variant: Variant,
    #[command(flatten)]
    pub(crate) format: Format,
}

pub(crate) fn run(Options { files, variant, .. }: &Options) -> impl Report {
    let verify = |path| {
        Ok(clock_solitaire::verify(&Input::open(path)?.read_whole()?, variant.rules()).into())
    };
    let files = files.iter().map(|path| (path.as_path(), verify(path)));
    ClassReport::new(files, |_| Verified::default(), *variant)
}
