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
type Solve = fn([i64; 3], Bug) -> i64;
/// The name is for assertion messages.
type Solver = (&'static str, Solve);

const GREEDY: Solver = ("greedy", solve_by_greedy);
const RECURSION: Solver = ("recursion", solve_by_recursion);
const DIGIT_DP: Solver = ("digit DP", solve_by_digit_dp);

const WRONG_SOLUTIONS: &[(Solver, Bug)] = &[
    (GREEDY, Bug::NoParityCheck),
    (GREEDY, Bug::NoSignCheck),
    (GREEDY, Bug::NoOverlapCheck),
    (GREEDY, Bug::NoUpperBoundCheck),
    (GREEDY, Bug::NoEmptyPileCheck),
    (GREEDY, Bug::StrictComparison),
    (GREEDY, Bug::GreedyFromLowestBit),
    (GREEDY, Bug::NonMonotoneSearch),
    (GREEDY, Bug::TruncationTo32Bits),
    (RECURSION, Bug::SentinelOverflow),
    (DIGIT_DP, Bug::OverResetOnEqualBits),
    (DIGIT_DP, Bug::StateOverwritten),
    (DIGIT_DP, Bug::Only40Bits),
    (DIGIT_DP, Bug::FinalCarryIgnored),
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

/// Returns the line that `solve` prints for `case`.
fn run_solver(solve: Solve, bug: Bug, case: &Case) -> String {
    let piles = case.parse_piles();
    let values = [piles[0], piles[1], build_game(&piles).rest_xor];
    format!("{}\n", solve(values.map(u64::cast_signed), bug))
}

#[test]
fn solvers_pass_every_case_without_bug() {
    for case in load_cases() {
        for &((solver, solve), _) in WRONG_SOLUTIONS {
            let output = run_solver(solve, Bug::None, &case);
            assert_eq!(output, case.output, "{solver} (left) fails {}", case.name);
        }
    }
}

#[test]
fn wrong_solutions_fail_case_in_documented_group() {
    let (cases, groups) = (load_cases(), read_table("Groups"));
    let mut rows = read_table("Wrong solutions");
    for &((solver, solve), bug) in WRONG_SOLUTIONS {
        let cell = rows.remove(&format!("{bug:?}"));
        let cell = cell.unwrap_or_else(|| panic!("{bug:?} has no row in cases.md, or repeats"));
        let group = cell.trim_matches('`');
        assert!(groups.contains_key(group), "{bug:?}: no group {group}");
        let mut members = cases.iter().filter(|case| case.is_in_group(group));
        let is_detected = members.any(|case| run_solver(solve, bug, case) != case.output);
        assert!(is_detected, "{solver} with {bug:?} passes all of {group}");
    }
    assert!(rows.is_empty(), "not in WRONG_SOLUTIONS: {:?}", rows.keys());
}

#[test]
fn wrong_solutions_fail_each_case_whose_row_names_them() {
    for (name, cell) in read_table("Cases") {
        let case = load_case(&name);
        for word in cell.split(|c: char| !c.is_alphanumeric() && c != '_') {
            let is_named = |(_, bug): &&(Solver, Bug)| format!("{bug:?}") == word;
            if let Some(&((solver, solve), bug)) = WRONG_SOLUTIONS.iter().find(is_named) {
                let output = run_solver(solve, bug, &case);
                assert_ne!(output, case.output, "{solver} with {bug:?} passes {name}");
            } else if word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase) {
                let is_code_span = cell.contains(&format!("`{word}`"));
                assert!(!is_code_span, "row {name}: no bug is named {word}");
            }
        }
    }
}
