//! The man page.

use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man;

/// The date of the last change to the pages. A fixed one keeps every build the same.
const DATE: &str = "2026-12-30";

/// One page for the whole program, where clap_mangen would refer to a page for each subcommand.
pub(super) fn page(mut program: Command) -> io::Result<String> {
    program.build();
    let man = Man::new(program.clone()).date(DATE);
    let mut start = Vec::new();
    man.render_title(&mut start)?;
    man.render_name_section(&mut start)?;
    let mut page = String::from_utf8_lossy(&start).into_owned() + &sections(&program)?;
    for subcommand in program.get_subcommands() {
        page += &format!(".SH \"SUBCOMMAND {}\"\n", subcommand.get_name());
        page += &sections(subcommand)?.replace("\n.SH ", "\n.SS ");
    }
    Ok(page)
}

fn sections(command: &Command) -> io::Result<String> {
    // clap_mangen's own synopsis lists the flags without their values.
    let usage = command
        .clone()
        .render_usage()
        .to_string()
        .replace("Usage: ", "");
    let man = Man::new(command.clone().override_usage(usage));
    let mut text = Vec::new();
    man.render_synopsis_section(&mut text)?;
    man.render_description_section(&mut text)?;
    man.render_options_section(&mut text)?;
    if let Some(closing) = command.get_after_help() {
        // Unfilled, to keep the examples' layout.
        let lines = closing.to_string().replace('\\', r"\e").replace('-', r"\-");
        writeln!(text, ".SH NOTES\n.nf\n{lines}\n.fi")?;
    }
    Ok(String::from_utf8_lossy(&text).into_owned())
}
