//! Charts, as text for a terminal and as SVG for a slide.

pub(crate) mod bars;
mod histogram;
mod plot;
pub(crate) mod slide;
pub(crate) mod trace;
