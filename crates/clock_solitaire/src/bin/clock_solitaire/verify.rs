//! `clock_solitaire verify`.

use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use cli::Verify;

use crate::variant::Variant;

pub(crate) const ABOUT: &str =
    "Replay the games that another program printed, and check each requirement";
const EXAMPLES: &str = cli::grading_help!(
    "\
Examples:
  clock_solitaire verify --run .
  clock_solitaire verify --run class/* --with card.h --with card.cc --csv > marks.csv
  clock_solitaire verify class/*.txt"
);

#[derive(Args)]
#[command(about = ABOUT, after_help = EXAMPLES)]
pub(crate) struct Options {
    #[command(flatten)]
    verify: Verify,
    #[command(flatten)]
    variant: Variant,
}

pub(crate) fn run(Options { verify, variant }: &Options) -> Result<ExitCode> {
    verify.run(&variant.rules(), variant.json())
}
