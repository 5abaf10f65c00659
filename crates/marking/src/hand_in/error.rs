//! Why what was handed in cannot be read.

use std::io;
use std::path::PathBuf;

/// It gives its row the verdict `error`, and accuses nobody.
#[derive(Debug, thiserror::Error)]
pub(crate) enum IntakeError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is past the limit of {limit}")]
    PastLimit { limit: &'static str },
    #[error("the archive unpacks to far more than its limit")]
    FarPastLimit,
    #[error("the archive is damaged, or cannot be unpacked ({cause:.80})")]
    Damaged { cause: String },
    #[error("only zip, tar and tar.gz can be unpacked")]
    OtherArchive,
    /// The listing of a folder or an archive has met this.
    #[error("{cause}")]
    Unlisted { cause: String },
    #[error("{}: {cause}", path.display())]
    Within { path: PathBuf, cause: Box<Self> },
    #[error("it was saved with CRLF (Windows) line ends; save it with LF")]
    Crlf,
    #[error("it is no program for this system, and no zip or tar; give its folder of sources")]
    OtherSystem,
    #[error("it is no source in C, C++, Python or Java, and is not executable")]
    NotExecutable,
}
