//! Tests of the `stats` library through its public interface.

mod files;
mod rationals;
