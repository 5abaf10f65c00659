//! What the tests of several crates share.

use std::path::Path;
use std::{env, fs};

use fearless_simd::Level;
use grading::Transcript;

/// Each instruction set that this machine can run, once.
pub fn instruction_sets() -> Vec<Level> {
    let best = Level::new();
    let levels = [
        Some(Level::baseline()),
        #[cfg(target_arch = "x86_64")]
        best.as_sse4_2().map(Level::Sse4_2),
        #[cfg(target_arch = "x86_64")]
        best.as_avx2().map(Level::Avx2),
        Some(best),
    ];
    let mut levels: Vec<Level> = levels.into_iter().flatten().collect();
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

/// The `lines` of a frame as a snapshot holds them.
pub fn without_colour(lines: impl Iterator<Item = String>) -> String {
    let text = lines.map(|line| line + "\n").collect();
    let screen = Transcript::new(text).expect("a frame is short");
    (0..screen.lines())
        .map(|index| format!("{}\n", screen.line(index)))
        .collect()
}

/// Compares `actual` with `tests/snapshots/NAME`. With `SNAPSHOTS=overwrite`, rewrites that first.
#[track_caller]
pub fn assert_snapshot(name: &str, actual: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("snapshots")
        .join(name);
    if env::var("SNAPSHOTS").is_ok_and(|wish| wish == "overwrite") {
        fs::write(&path, actual).expect("the snapshot can be written");
    }
    let expected = fs::read_to_string(&path).expect("the snapshot can be read");
    assert!(
        actual == expected,
        "{} differs from\n{actual}",
        path.display()
    );
}
