//! Helpers for the in-memory tests.

use proptest::test_runner::{Config, RngSeed};

use crate::submission::{Game, Stones};

pub fn build_game(piles: &[Stones]) -> Game {
    Game {
        first_pile: piles[0],
        pair_sum: piles[0] + piles[1],
        rest_xor: piles[2..].iter().fold(0, |xor, pile| xor ^ pile),
    }
}

/// Fixes the seed, so that every run generates the same `input_count` inputs.
pub fn build_seeded_config(input_count: u32) -> Config {
    Config {
        cases: input_count,
        rng_seed: RngSeed::Fixed(172),
        failure_persistence: None,
        ..Config::default()
    }
}
