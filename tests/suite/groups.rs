//! Checks each prefix and tag of a case name against its definition in `tests/cases.md`.

use crate::common::build_game;
use crate::oracle::solve_by_closed_form;
use crate::submission::Stones;
use crate::test_set::load_cases;

/// Returns each prefix, and whether its predicate holds for `piles`.
fn evaluate_prefixes(piles: &[Stones]) -> [(&'static str, bool); 6] {
    let game = build_game(piles);
    let (a1, s, x) = (game.first_pile, game.pair_sum, game.rest_xor);
    let d = s.checked_sub(x).map(|difference| difference / 2);
    let lowest_x_bit = x & x.wrapping_neg();
    [
        ("x-over-s-*", x > s),
        ("odd-*", x <= s && (s - x) % 2 == 1),
        ("overlap-*", d.is_some_and(|d| d & x != 0)),
        ("d-over-a1-*", d.is_some_and(|d| d > a1)),
        ("only-zero-*", d == Some(0) && lowest_x_bit > a1),
        ("solvable-*", solve_by_closed_form(piles).is_some()),
    ]
}

/// Returns each tag, and whether its predicate holds for `piles`.
fn evaluate_tags(piles: &[Stones]) -> Vec<(String, bool)> {
    let (a1, a2, x) = (piles[0], piles[1], build_game(piles).rest_xor);
    let is_one_run = x > 0 && ((x >> x.trailing_zeros()) + 1).is_power_of_two();
    let is_dense = [a1, a2, x].iter().all(|value| value.count_ones() >= 8);
    let differs_at_middle_bit = solve_by_closed_form(piles).is_some_and(|transfer| {
        let a = a1 - transfer;
        let highest_difference = (a ^ a1).checked_ilog2().map(|i| 1 << i);
        highest_difference.is_some_and(|bit| a & x > bit && a & x & (bit - 1) != 0)
    });
    let exceeds_32_bits = piles.iter().any(|&pile| pile >= 1 << 32);
    let mut tags = vec![
        ("contiguous-x".into(), is_one_run),
        ("slow".into(), x.count_ones() >= 36 && a1 > 1 << 37),
        ("dense".into(), is_dense),
        ("mismatch-between-x-bits".into(), differs_at_middle_bit),
        ("largest".into(), exceeds_32_bits),
    ];
    tags.extend((31..=39).map(|i| (format!("bit-{i}"), exceeds_32_bits)));
    tags
}

#[test]
fn sample_prefix_names_exactly_5_cases() {
    let cases = load_cases();
    let samples = cases.iter().filter(|case| case.is_in_group("sample-*"));
    let names: Vec<_> = samples.map(|case| case.name.clone()).collect();
    assert_eq!(names, [1, 2, 3, 4, 5].map(|i| format!("sample-{i}")));
}

#[test]
fn case_satisfies_its_own_prefix_and_no_other() {
    for case in load_cases() {
        for (prefix, holds) in evaluate_prefixes(&case.parse_piles()) {
            let is_valid = holds == case.is_in_group(prefix) || case.is_in_group("sample-*");
            assert!(is_valid, "{}: predicate {prefix} is {holds}", case.name);
        }
    }
}

#[test]
fn case_satisfies_each_of_its_tags() {
    for case in load_cases() {
        for (tag, holds) in evaluate_tags(&case.parse_piles()) {
            let is_valid = holds || !case.is_in_group(&tag);
            assert!(is_valid, "{}: predicate {tag} is false", case.name);
        }
    }
}
