//! Injects bugs into contest-style solutions, and checks that the test set detects each one.

use std::collections::{BTreeMap, HashMap};
use std::mem;

use crate::common::build_game;
use crate::test_set::{Case, load_case, load_cases, read_table};

/// `tests/cases.md` describes each bug.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    None,
    NoParityCheck,
    NoSignCheck,
    NoOverlapCheck,
    NoUpperBoundCheck,
    NoEmptyPileCheck,
    StrictComparison,
    GreedyFromLowestBit,
    NonMonotoneSearch,
    TruncationTo32Bits,
    SentinelOverflow,
    OverResetOnEqualBits,
    StateOverwritten,
    Only40Bits,
    FinalCarryIgnored,
}

/// Takes A1, A2 and X, and returns the number to print.
type Solver = fn([i64; 3], Bug) -> i64;

const WRONG_SOLUTIONS: [(Solver, Bug); 14] = [
    (solve_by_greedy, Bug::NoParityCheck),
    (solve_by_greedy, Bug::NoSignCheck),
    (solve_by_greedy, Bug::NoOverlapCheck),
    (solve_by_greedy, Bug::NoUpperBoundCheck),
    (solve_by_greedy, Bug::NoEmptyPileCheck),
    (solve_by_greedy, Bug::StrictComparison),
    (solve_by_greedy, Bug::GreedyFromLowestBit),
    (solve_by_greedy, Bug::NonMonotoneSearch),
    (solve_by_greedy, Bug::TruncationTo32Bits),
    (solve_by_recursion, Bug::SentinelOverflow),
    (solve_by_digit_dp, Bug::OverResetOnEqualBits),
    (solve_by_digit_dp, Bug::StateOverwritten),
    (solve_by_digit_dp, Bug::Only40Bits),
    (solve_by_digit_dp, Bug::FinalCarryIgnored),
];

fn solve_by_greedy([a1, a2, x]: [i64; 3], bug: Bug) -> i64 {
    let [a1, a2, x] = match bug {
        Bug::TruncationTo32Bits => [a1, a2, x].map(|value| value % (1 << 32)),
        _ => [a1, a2, x],
    };
    let s = a1 + a2;
    let d = (s - x) / 2;
    if (bug != Bug::NoParityCheck && (s - x) % 2 == 1)
        || (bug != Bug::NoSignCheck && x > s)
        || (bug != Bug::NoOverlapCheck && d & x != 0)
        || (bug != Bug::NoUpperBoundCheck && d > a1)
    {
        return -1;
    }
    let mut bits: Vec<_> = (0..50).rev().map(|i| x & (1 << i)).collect();
    if bug == Bug::GreedyFromLowestBit {
        bits.reverse();
    }
    let max_a = a1 - i64::from(bug == Bug::StrictComparison);
    let add_if_within_bound = |a, bit| if a + bit <= max_a { a + bit } else { a };
    let a = match bug {
        // The search runs only if a cannot take all of X, which is a common shortcut.
        Bug::NonMonotoneSearch if d + x > a1 => d | (x & find_last_match(s, |m| d | (x & m) <= a1)),
        _ => bits.into_iter().fold(d, add_if_within_bound),
    };
    let is_rejected = bug != Bug::NoEmptyPileCheck && a == 0;
    if is_rejected { -1 } else { a1 - a }
}

/// Binary search for the largest value below `high` that satisfies a monotone `predicate`.
fn find_last_match(mut high: i64, predicate: impl Fn(i64) -> bool) -> i64 {
    let mut low = 0;
    while high - low > 1 {
        let middle = low.midpoint(high);
        if predicate(middle) {
            low = middle;
        } else {
            high = middle;
        }
    }
    low
}

fn solve_by_recursion(piles: [i64; 3], bug: Bug) -> i64 {
    let transfer = compute_transfer(piles, bug, &mut HashMap::new());
    if transfer < piles[0] { transfer } else { -1 }
}

/// Chooses the lowest bit of the transfer, and recurses on the halved piles.
fn compute_transfer([a, b, x]: [i64; 3], bug: Bug, memo: &mut HashMap<[i64; 3], i64>) -> i64 {
    const INF: i64 = 10_i64.pow(18);
    if a == 0 || (a ^ b ^ x) % 2 == 1 {
        return if a ^ b == x { 0 } else { INF };
    }
    if let Some(&transfer) = memo.get(&[a, b, x]) {
        return transfer;
    }
    let [even, odd] = [0, 1].map(|bit| {
        let half = compute_transfer([(a - bit) >> 1, (b + bit) >> 1, x >> 1], bug, memo);
        match bug {
            Bug::SentinelOverflow => half.wrapping_mul(2) + bit,
            _ => INF.min(half * 2 + bit),
        }
    });
    memo.insert([a, b, x], even.min(odd));
    even.min(odd)
}

fn solve_by_digit_dp([a1, a2, x]: [i64; 3], bug: Bug) -> i64 {
    let bit_width = match bug {
        Bug::Only40Bits => 40,
        Bug::FinalCarryIgnored => (a1 | a2 | x).ilog2() + 1,
        _ => 50,
    };
    // Maps (carry, over) to the largest a.
    let mut dp = BTreeMap::from([((0, false), 0)]);
    for i in 0..bit_width {
        let [a1_bit, s_bit, x_bit] = [a1, a1 + a2, x].map(|value| (value >> i) & 1);
        for ((carry, over), a) in mem::take(&mut dp) {
            for a_bit in 0..2 {
                let bit_sum = a_bit + (a_bit ^ x_bit) + carry;
                let keeps_over = a_bit == a1_bit && bug != Bug::OverResetOnEqualBits;
                let state = (bit_sum / 2, if keeps_over { over } else { a_bit > a1_bit });
                let next_a = a + (a_bit << i);
                let is_improvement = Some(&next_a) > dp.get(&state);
                if bit_sum % 2 == s_bit && (is_improvement || bug == Bug::StateOverwritten) {
                    dp.insert(state, next_a);
                }
            }
        }
    }
    dp.retain(|&(carry, over), _| !over && (carry == 0 || bug == Bug::FinalCarryIgnored));
    let max_a = dp.into_values().max();
    max_a.filter(|&a| a > 0).map_or(-1, |a| a1 - a)
}

fn is_accepted(solve: Solver, bug: Bug, case: &Case) -> bool {
    let piles = case.parse_piles();
    let values = [piles[0], piles[1], build_game(&piles).rest_xor];
    solve(values.map(u64::cast_signed), bug).to_string() == case.output.trim()
}

#[test]
fn solutions_pass_every_case_without_bug() {
    for case in load_cases() {
        for solve in [solve_by_greedy, solve_by_recursion, solve_by_digit_dp] {
            assert!(is_accepted(solve, Bug::None, &case), "{}", case.name);
        }
    }
}

#[test]
fn wrong_solutions_fail_case_in_documented_group() {
    let (cases, rows) = (load_cases(), read_table("Wrong solutions"));
    assert_eq!(rows.len(), WRONG_SOLUTIONS.len(), "rows in cases.md");
    for ((solve, bug), [name, _, group]) in WRONG_SOLUTIONS.into_iter().zip(rows) {
        assert_eq!(name, format!("{bug:?}"), "row order in cases.md");
        let mut members = cases.iter().filter(|case| case.is_in_group(&group));
        let is_detected = members.any(|case| !is_accepted(solve, bug, case));
        assert!(is_detected, "{name} passes every case in group {group}");
    }
}

#[test]
fn wrong_solutions_fail_each_case_whose_row_names_them() {
    for [name, _, bugs] in read_table("Cases") {
        let case = load_case(&name);
        for (solve, bug) in WRONG_SOLUTIONS {
            if bugs.contains(&format!("{bug:?}")) {
                assert!(!is_accepted(solve, bug, &case), "{bug:?} passes {name}");
            }
        }
    }
}
