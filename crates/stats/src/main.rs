//! Author:  Clocksolitaire maintainers
//! Date:    2026-12-25
//! Project: Project 1: Clock Solitaire
//! Program: stats
//! Purpose: Prints the exact count, mean and standard deviation of the numbers in a file.

mod command;

fn main() -> std::process::ExitCode {
    cli::run(command::run)
}
