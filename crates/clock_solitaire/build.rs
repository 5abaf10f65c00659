//! The driver script starts this program once a game, so its start-up is most of the main job.
//! Linking GCC's unwinder statically spares each launch a shared library, and a fixed address
//! spares it some ten thousand relocations.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu")) {
        println!("cargo::rustc-link-lib=static:-bundle=gcc_eh");
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
