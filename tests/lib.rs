//! What the tests of several crates share.

use std::path::Path;
use std::{env, fs};

use fearless_simd::Level;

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
    let uncoloured = |line: String| {
        let mut parts = line.split('\x1b');
        let start = parts.next().unwrap_or_default().to_owned();
        parts.fold(start, |text, part| text + part.split_once('m').expect("a colour's code").1)
    };
    lines.map(|line| uncoloured(line).trim_end().to_owned() + "\n").collect()
}

/// Compares `actual` with `tests/snapshots/NAME`. With `SNAPSHOTS=overwrite`, rewrites that first.
#[track_caller]
pub fn assert_snapshot(name: &str, actual: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("snapshots").join(name);
    if env::var("SNAPSHOTS").is_ok_and(|wish| wish == "overwrite") {
        fs::write(&path, actual).expect("the snapshot can be written");
    }
    let expected = fs::read_to_string(&path).expect("the snapshot can be read");
    assert!(actual == expected, "{} differs from\n{actual}", path.display());
}
