//! A program's last few moves beside the right ones.

/// So many moves are shown, the wrong one among them.
pub(crate) const MOVES_SHOWN: usize = 4;

/// One move as it is printed, and as it should be.
pub(crate) struct Compared {
    /// The number of the move, from 1.
    pub(crate) number: usize,
    pub(crate) printed: String,
    pub(crate) right: String,
}

/// A table of the `moves`, of which the last is the wrong one.
pub(crate) fn table(moves: &[Compared]) -> Vec<String> {
    const HEADING: &str = "Printed";
    let widths = moves.iter().map(|one| one.printed.len());
    let width = widths.fold(HEADING.len(), usize::max);
    let mut lines = vec![format!("Move  {HEADING:width$}  Right")];
    for Compared {
        number,
        printed,
        right,
    } in moves
    {
        lines.push(format!("{number:4}  {printed:width$}  {right}"));
    }
    lines
}
