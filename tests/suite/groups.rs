//! Checks each prefix and tag of a case name against its definition in `tests/cases.md`.

use std::collections::BTreeSet;

use crate::common::build_game;
use crate::oracle::solve_by_closed_form;
use crate::submission::Stones;
use crate::test_set::{load_cases, read_table};

/// Returns each prefix, in the order of the closed form's checks. The first that holds applies.
fn evaluate_prefixes(piles: &[Stones]) -> Vec<(&'static str, bool)> {
    let game = build_game(piles);
    let (a1, s, x) = (game.first_pile, game.pair_sum, game.rest_xor);
    let d = s.saturating_sub(x) / 2;
    vec![
        ("x-over-s-*", x > s),
        ("odd-*", s % 2 != x % 2),
        ("overlap-*", d & x != 0),
        ("d-over-a1-*", d > a1),
        ("only-zero-*", solve_by_closed_form(piles).is_none()),
        ("solvable-*", true),
    ]
}

fn find_prefix(piles: &[Stones]) -> &'static str {
    let mut prefixes = evaluate_prefixes(piles).into_iter();
    prefixes.find(|&(_, holds)| holds).unwrap().0
}

/// Returns each tag, and whether its predicate holds for `piles`.
fn evaluate_tags(piles: &[Stones]) -> Vec<(&'static str, bool)> {
    let (a1, a2, x) = (piles[0], piles[1], build_game(piles).rest_xor);
    let is_contiguous = x > 0 && ((x >> x.trailing_zeros()) + 1).is_power_of_two();
    let is_between_x_bits = solve_by_closed_form(piles).is_some_and(|transfer| {
        let a = a1 - transfer;
        let mismatch = (a ^ a1).checked_ilog2().map(|i| 1 << i);
        mismatch.is_some_and(|bit| a & x > bit && a & x & (bit - 1) != 0)
    });
    vec![
        ("contiguous-x", is_contiguous),
        ("slow", x.count_ones() >= 36 && a1 > 1 << 37),
        ("dense", [a1, a2, x].iter().all(|n| n.count_ones() >= 8)),
        ("mismatch-between-x-bits", is_between_x_bits),
    ]
}

#[test]
fn predicates_match_documented_groups() {
    let predicates = [evaluate_prefixes(&[1, 1]), evaluate_tags(&[1, 1])].concat();
    let names = predicates.iter().map(|&(name, _)| name).chain(["sample-*"]);
    let documented: BTreeSet<_> = read_table("Groups").into_keys().collect();
    assert_eq!(
        documented,
        names.map(String::from).collect(),
        "cases.md (left)"
    );
}

#[test]
fn prefix_is_first_of_several_failed_checks() {
    assert_eq!(find_prefix(&[3, 3, 3]), "odd-*");
    assert_eq!(find_prefix(&[1, 2, 2]), "odd-*");
    assert_eq!(find_prefix(&[1, 5, 2]), "overlap-*");
}

#[test]
fn sample_prefix_names_exactly_5_cases() {
    let cases = load_cases();
    let samples = cases.iter().filter(|case| case.is_in_group("sample-*"));
    let names: Vec<_> = samples.map(|case| case.name.clone()).collect();
    assert_eq!(names, [1, 2, 3, 4, 5].map(|i| format!("sample-{i}")));
}

#[test]
fn case_satisfies_its_prefix_and_tags() {
    for case in load_cases() {
        let (name, piles) = (&case.name, case.parse_piles());
        let prefix = find_prefix(&piles);
        let has_prefix = case.is_in_group(prefix) || case.is_in_group("sample-*");
        assert!(has_prefix, "{name}: expected the prefix {prefix}");
        for (tag, holds) in evaluate_tags(&piles) {
            assert!(holds || !case.is_in_group(tag), "{name}: {tag} is false");
        }
    }
}
