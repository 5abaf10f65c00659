//! Author:  Clocksolitaire maintainers
//! Date:    2026-12-25
//! Project: Project 1: Clock Solitaire
//! Program: clock_solitaire
//! Purpose: Plays Clock Solitaire, narrates the game and writes how many cards stayed face down.

mod command;
mod game;
mod lanes;
mod law;
mod significance;
mod simulation;
mod verdict;

fn main() -> std::process::ExitCode {
    cli::run(command::run)
}
