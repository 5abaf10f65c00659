//! Charts, as text for a terminal and as SVG for a slide.

pub(crate) mod bars;
pub(crate) mod histogram;
pub(crate) mod svg;
pub(crate) mod trace;
