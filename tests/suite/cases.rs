//! Validates the files of the test set, and runs the binary on them.

use std::collections::{BTreeSet, HashMap};

use crate::oracle::solve_by_closed_form;
use crate::process::run_with_stdin;
use crate::submission::Stones;
use crate::test_set::{Case, load_cases, read_table};

/// Panics unless the input has exactly the judge's format and satisfies the judge's constraints.
fn validate_input(case: &Case) {
    let (name, piles) = (&case.name, case.parse_piles());
    let n = piles.len();
    let tokens: Vec<_> = piles.iter().map(Stones::to_string).collect();
    let expected = format!("{n}\n{}\n", tokens.join(" "));
    assert_eq!(
        case.input, expected,
        "{name}.in (left) has the wrong format"
    );
    assert!(
        (2..=300).contains(&n),
        "{name}.in: N is {n}; expected 2 to 300"
    );
    for pile in piles {
        let is_valid = (1..=10_u64.pow(12)).contains(&pile);
        assert!(is_valid, "{name}.in: a pile is {pile}; expected 1 to 10^12");
    }
}

#[test]
fn binary_passes_every_case() {
    for case in load_cases() {
        let result = run_with_stdin(case.input).append_context("case", case.name);
        result.code(0).stdout(case.output).stderr("");
    }
}

#[test]
fn inputs_satisfy_judge_format_and_constraints() {
    load_cases().iter().for_each(validate_input);
}

/// A solution with a short input buffer can pass every shorter input.
#[test]
fn inputs_include_maximum_input() {
    let expected = format!("300\n{}\n", ["1000000000000"; 300].join(" "));
    let is_included = load_cases().iter().any(|case| case.input == expected);
    assert!(is_included, "no case has N = 300 and every pile 10^12");
}

#[test]
fn outputs_match_closed_form() {
    for case in load_cases() {
        let answer = solve_by_closed_form(&case.parse_piles());
        let expected = answer.map_or("-1".into(), |transfer| transfer.to_string()) + "\n";
        assert_eq!(case.output, expected, "{}.out (left) is wrong", case.name);
    }
}

#[test]
fn inputs_are_distinct() {
    let mut name_by_input = HashMap::new();
    for Case { name, input, .. } in load_cases() {
        if let Some(duplicate) = name_by_input.insert(input, name.clone()) {
            panic!("{duplicate}.in and {name}.in are equal");
        }
    }
}

#[test]
fn files_match_documented_rows_one_to_one() {
    let names: BTreeSet<_> = load_cases().into_iter().map(|case| case.name).collect();
    let rows = read_table("Cases").into_keys().collect();
    let unmatched: Vec<_> = names.symmetric_difference(&rows).collect();
    assert!(unmatched.is_empty(), "no row or no files for {unmatched:?}");
}
