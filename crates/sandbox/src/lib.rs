//! Builds and runs other people's programs, confined. It judges nothing.
//!
//! | File | Job |
//! |---|---|
//! | `work` | One student's work, copied into a folder of ours |
//! | `language` | How each language is built |
//! | `runner` | One run, from its start to its end |
//! | `meter` | The limits on a run, and its share of the cores |
//! | `readable` | What a run may read |
//! | `confine` | Landlock and seccomp |

#[cfg(target_os = "linux")]
mod confine;
mod language;
mod meter;
mod readable;
mod runner;
mod work;

pub use runner::{Sandbox, Settings, Signal};
pub use work::Work;

/// Every `main` calls this first. A confined run starts as our own program, which here restricts
/// itself and then becomes the program to run.
pub fn enter_if_asked() {
    #[cfg(target_os = "linux")]
    confine::enter_if_asked();
}
