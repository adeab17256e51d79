//! Property tests that try the same cases on every run.

use proptest::test_runner::{Config, RngSeed};

/// For `#![proptest_config(seeded(64))]`.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
