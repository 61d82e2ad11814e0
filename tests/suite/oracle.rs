//! Reference solutions that share no code or method with the DP.
//! Each returns the minimum number of stones to move, or `None` if no transfer wins.

use std::collections::HashMap;

/// As a + b = (a ^ b) + 2 (a & b), the bits common to a and b are D = (S - X) / 2, and each bit of
/// X is set in exactly one of them. So a is D plus the bits of X that keep a <= A1, highest first.
pub fn solve_by_closed_form(piles: &[u64]) -> Option<u64> {
    let x = piles[2..].iter().fold(0, |xor, pile| xor ^ pile);
    let twice_d = (piles[0] + piles[1]).checked_sub(x)?;
    let d = twice_d / 2;
    if twice_d % 2 == 1 || d & x != 0 {
        return None;
    }
    let mut transfer = piles[0].checked_sub(d)?;
    for bit in (0..u64::BITS).rev().map(|i| x & (1 << i)) {
        transfer = transfer.checked_sub(bit).unwrap_or(transfer);
    }
    (transfer < piles[0]).then_some(transfer)
}

/// Tries every transfer until the piles XOR to 0.
pub fn solve_by_brute_force(piles: &[u64]) -> Option<u64> {
    find_first_transfer(piles, |position| {
        position.iter().fold(0, |xor, pile| xor ^ pile) == 0
    })
}

/// Maps sorted piles to the result of `is_losing_position`.
pub type PositionCache = HashMap<Vec<u64>, bool>;

/// Tries every transfer and searches the game tree of Nim, with no use of XOR.
pub fn solve_by_game_tree(piles: &[u64], cache: &mut PositionCache) -> Option<u64> {
    find_first_transfer(piles, |position| is_losing_position(position, cache))
}

/// Returns the smallest transfer after which `predicate` holds for the piles.
fn find_first_transfer(piles: &[u64], mut predicate: impl FnMut(&[u64]) -> bool) -> Option<u64> {
    let mut position = piles.to_vec();
    (0..piles[0]).find(|transfer| {
        (position[0], position[1]) = (piles[0] - transfer, piles[1] + transfer);
        predicate(&position)
    })
}

/// Returns whether the player to move loses.
fn is_losing_position(piles: &[u64], cache: &mut PositionCache) -> bool {
    let mut piles = piles.to_vec();
    piles.sort_unstable();
    if let Some(&is_losing) = cache.get(&piles) {
        return is_losing;
    }
    let is_losing = (0..piles.len()).all(|index| {
        let mut next_position = piles.clone();
        (0..piles[index]).all(|remaining_stones| {
            next_position[index] = remaining_stones;
            !is_losing_position(&next_position, cache)
        })
    });
    cache.insert(piles, is_losing);
    is_losing
}
