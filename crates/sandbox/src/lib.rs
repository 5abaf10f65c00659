//! Builds and runs other people's programs, confined. It judges nothing.
//!
//! | File | Job |
//! |---|---|
//! | `work` | One student's work, copied into a folder of ours |
//! | `files` | Listing and copying a submission's files |
//! | `language` | How each language is built |
//! | `runner` | Starting one run |
//! | `process` | Its output and its end |
//! | `meter` | The limits on a run, and its share of the cores |
//! | `readable` | What a run may read |
//! | `confine` | Landlock and seccomp |

#[cfg(target_os = "linux")]
mod confine;
mod files;
mod language;
mod meter;
mod process;
mod readable;
mod runner;
mod work;

pub use process::Signal;
pub use runner::{Sandbox, Settings};
pub use work::Work;

/// Every `main` calls this first. A confined run starts as our own program, which here restricts
/// itself and then becomes the program to run.
pub fn enter_if_asked() {
    #[cfg(target_os = "linux")]
    confine::enter_if_asked();
}
