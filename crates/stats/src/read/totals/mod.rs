//! Rule 7: a summary row is refused, and stands at an edge of its table.
//!
//! | File | Job |
//! |---|---|
//! | `label` | What a row is called, and whether that is a summary word |
//! | `figure` | Whether a value is the sum, the mean or another figure of some others |
//! | `entry` | What is known of one row |
//! | `footer` | Where the footer starts, among the last rows |
//! | `groups` | The totals within a table, which only `--totals skip` looks for |
//!
//! The rows directly under the header are looked at while the file is sniffed.

pub(super) mod entry;
pub(super) mod figure;
pub(super) mod footer;
pub(super) mod groups;
pub(super) mod label;
