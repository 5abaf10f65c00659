//! Author:  Clocksolitaire maintainers
//! Date:    2026-12-25
//! Project: Homework 5
//! Program: triangle_piles
//! Purpose: Plays Bulgarian solitaire until the piles are k, ..., 2, 1.

mod census;
mod command;
mod game;
mod partition;
mod sampler;
mod simulation;

fn main() -> std::process::ExitCode {
    cli::run(command::run)
}
