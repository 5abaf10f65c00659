//! The man page.

use std::io::{self, Write};

use clap::{Arg, Command};
use clap_mangen::Man;

use super::completions;

/// Of the last change to the pages. A fixed one keeps every build the same.
const DATE: &str = "2026-12-27";

/// One page for the whole program, where clap_mangen would refer to a page a subcommand.
pub(super) fn write(command: &Command, page: &mut impl Write) -> io::Result<()> {
    let man = Man::new(command.clone()).date(DATE);
    man.render_title(page)?;
    man.render_name_section(page)?;
    page.write_all(sections(command)?.as_bytes())?;
    for subcommand in command.get_subcommands() {
        writeln!(page, ".SH \"SUBCOMMAND {}\"", subcommand.get_name())?;
        page.write_all(sections(subcommand)?.replace("\n.SH ", "\n.SS ").as_bytes())?;
    }
    Ok(())
}

fn sections(command: &Command) -> io::Result<String> {
    let man = Man::new(command.clone());
    let mut text = Vec::new();
    writeln!(text, "\n.SH SYNOPSIS\n.ad l\n.nh\n{}", synopsis(command))?;
    man.render_description_section(&mut text)?;
    man.render_options_section(&mut text)?;
    if let Some(closing) = command.get_after_help() {
        // Unfilled, to keep the examples' layout.
        writeln!(text, ".SH NOTES\n.nf")?;
        for line in closing.to_string().lines() {
            writeln!(text, "\\&{}", line.replace('\\', "\\e").replace('-', "\\-"))?;
        }
        writeln!(text, ".fi")?;
    }
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// With each option's value, which clap_mangen's leaves out.
fn synopsis(command: &Command) -> String {
    let word = |arg: &Arg| {
        let flag = completions::spellings(arg)
            .next()
            .map(|flag| format!(r"\fB{}\fR", flag.replace('-', r"\-")));
        let name = arg
            .get_value_names()
            .and_then(<[_]>::first)
            .filter(|_| arg.get_action().takes_values());
        let more =
            if arg.get_num_args().is_some_and(|range| range.max_values() > 1) { "..." } else { "" };
        let words: Vec<String> =
            flag.into_iter().chain(name.map(|name| format!(r"\fI{name}\fR{more}"))).collect();
        if arg.is_required_set() { words.join(r"\ ") } else { format!("[{}]", words.join(r"\ ")) }
    };
    let name = format!(r"\fB{}\fR", command.get_bin_name().unwrap_or(command.get_name()));
    let (positionals, flags): (Vec<&Arg>, Vec<&Arg>) =
        command.get_arguments().partition(|arg| arg.is_positional());
    let plain: Vec<String> = flags.into_iter().chain(positionals).map(word).collect();
    let other = if command.has_subcommands() {
        format!("\n.br\n{name} \\fISUBCOMMAND\\fR ...")
    } else {
        String::new()
    };
    format!("{name} {}{other}", plain.join(" "))
}
