//! The DP against the three oracles.

use std::cell::RefCell;
use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::common::{build_game, build_seeded_config};
use crate::oracle::{
    PositionCache, solve_by_brute_force, solve_by_closed_form, solve_by_game_tree,
};
use crate::submission::{MAX_PILE, Stones, find_min_transfer};

const MAX_PILE_WIDTH: u32 = MAX_PILE.count_ones();

#[test]
fn matches_game_tree_search_for_up_to_4_piles_of_up_to_12() {
    let mut cache = PositionCache::new();
    for n in 2..=4 {
        for index in 0..12_u64.pow(n) {
            let piles: Vec<_> = (0..n).map(|i| index / 12_u64.pow(i) % 12 + 1).collect();
            let expected = solve_by_game_tree(&piles, &mut cache);
            assert_eq!(find_min_transfer(build_game(&piles)), expected, "{piles:?}");
        }
    }
}

#[test]
fn matches_brute_force_for_small_piles() {
    for a1 in 1..=64 {
        for a2 in 1..=64 {
            for x in 0..128 {
                let piles = [a1, a2, x];
                let expected = solve_by_brute_force(&piles);
                assert_eq!(find_min_transfer(build_game(&piles)), expected, "{piles:?}");
                let closed_form = solve_by_closed_form(&piles);
                assert_eq!(closed_form, expected, "closed form on {piles:?}");
            }
        }
    }
}

/// Generates a pile of up to `width` bits: uniform, or one run of 1s for a long carry chain.
fn generate_pile(width: u32) -> impl Strategy<Value = Stones> + Clone {
    let max = MAX_PILE >> (MAX_PILE_WIDTH - width);
    prop_oneof![
        2 => 1..=max,
        1 => (0..width).prop_map(move |shift| max >> shift),
        1 => (0..width).prop_map(move |shift| max >> shift << shift),
        1 => (0..width).prop_map(|shift| 1 << shift),
    ]
}

/// Generates A1, A2 and X. A wide random X is almost never solvable, so X is derived from a chosen
/// a and b. In half of the games, one bit of X is then flipped.
fn generate_piles() -> impl Strategy<Value = [Stones; 3]> {
    let parameters = (1..=MAX_PILE_WIDTH).prop_flat_map(|width| {
        let pile = generate_pile(width);
        let bit_flip = (0..width, any::<bool>());
        (pile.clone(), pile.clone(), pile, 0..6, bit_flip)
    });
    parameters.prop_map(|(a1, a2, random_a, variant, (bit_index, is_flipped))| {
        let a = match variant {
            0 => a1,     // The upper bound of a.
            1 => a1 + 1, // Just above the upper bound.
            2 => 0,      // Just below the lower bound.
            _ => (random_a - 1) % a1 + 1,
        };
        let flip_mask = Stones::from(is_flipped) << bit_index;
        [a1, a2, a ^ (a1 + a2 - a) ^ flip_mask]
    })
}

#[test]
fn matches_closed_form_at_every_bit_width() {
    const GAME_COUNT: u32 = 100_000;
    let (solvable_widths, unsolvable_widths) = (RefCell::new(vec![]), RefCell::new(vec![]));
    let result = TestRunner::new(build_seeded_config(GAME_COUNT)).run(&generate_piles(), |piles| {
        let expected = solve_by_closed_form(&piles);
        prop_assert_eq!(find_min_transfer(build_game(&piles)), expected);
        let width = piles[0].max(piles[1]).ilog2() + 1;
        match expected {
            Some(_) => solvable_widths.borrow_mut().push(width),
            None => unsolvable_widths.borrow_mut().push(width),
        }
        Ok(())
    });
    result.unwrap();

    for (label, widths) in [
        ("solvable", solvable_widths.take()),
        ("unsolvable", unsolvable_widths.take()),
    ] {
        let count = widths.len();
        assert!(count > GAME_COUNT as usize / 4, "{count} {label} games");
        let expected = (1..=MAX_PILE_WIDTH).collect();
        assert_eq!(BTreeSet::from_iter(widths), expected, "{label} games");
    }
}
