//! Bars, traces and slides, as text for a terminal and as SVG. It is internal to this workspace.

mod bars;
mod histogram;
mod plot;
mod report;
mod slide;
mod trace;

pub use bars::{Bar, Chart, Landmark};
pub use report::write_chart;
pub use slide::{Point, Slide, text_width};
pub use trace::Trace;
