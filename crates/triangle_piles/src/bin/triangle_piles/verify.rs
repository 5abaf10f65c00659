//! `triangle_piles verify`.

use std::path::PathBuf;

use clap::Args;
use cli::{ClassReport, Format, Input, Report, Verified};

const EXAMPLES: &str = cli::grading_help!(
    "\
Examples:
  triangle_piles verify class/*.txt
  for i in 1 2 3 4 5; do ./theirs; done | triangle_piles verify -"
);

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Options {
    /// What one program printed, of one game or many, up to 64 MiB; - is stdin
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    pub(crate) format: Format,
}

pub(crate) fn run(options: &Options) -> impl Report {
    let verify = |path| Ok(triangle_piles::verify(&Input::open(path)?.read_whole()?).into());
    let files = options.files.iter().map(|path| (path.as_path(), verify(path)));
    ClassReport::new(files, |_| Verified::default(), ())
}
