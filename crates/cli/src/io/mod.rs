//! What a program reads and writes: files, reports, messages and the progress bar.

pub(crate) mod content;
pub(crate) mod input;
pub(crate) mod json;
pub(crate) mod message;
pub(crate) mod output;
pub(crate) mod progress;
pub(crate) mod report;
pub(crate) mod terminal;
pub(crate) mod text;
