//! Exact summaries of decimal numbers, and a reader for number files as people save them.
//!
//! ```
//! let text = "left\n1000000000000000001\n1000000000000000002\n1000000000000000003\n";
//! let (summary, _) = stats::read_summary(text.as_bytes(), &Default::default()).unwrap();
//! assert_eq!(summary.mean().unwrap().round(0).to_string(), "1000000000000000002");
//! assert_eq!(summary.sample_sd().unwrap().round(50).to_string(), "1");
//! ```

mod bins;
mod decimal;
mod exact;
mod frequencies;
mod read;
mod sorted_list;
mod summary;

pub use bins::Bin;
pub use decimal::{Decimal, ParseDecimalError};
pub use exact::Exact;
pub use frequencies::Frequencies;
pub use read::{Comma, ReadError, ReadOptions, Remarks, Totals};
pub use read::{read_each, read_frequencies, read_summary};
pub use summary::{Figures, Summary};
