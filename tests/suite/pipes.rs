//! Valid and invalid input on a pipe.

use crate::process::{AssertOutcome, run_with_stdin};

const MAX_PILE: i64 = 562_949_953_421_311;
const MAX_INPUT_BYTES: usize = 16 * 1024 * 1024;

#[test]
fn prints_same_answer_for_any_input_formatting() {
    for input in [
        "2\n5 3\n",
        "2\n5 3",
        "2\r\n5 3\r\n",
        "2\r5 3\r",
        "2\t5\t3\t",
        "\n\n 2 \n\n5   3\n\n\n",
        "2\n5\n3\n",
        "2\n5\u{a0}3\n",
        "2\n5\u{3000}3\n",
        "\u{feff}2\r\n5 3\r\n",
        "02\n+5 0000000000000000000000003\n",
    ] {
        run_with_stdin(input).assert_answer(1);
    }
}

#[test]
fn prints_answer_for_maximum_piles() {
    run_with_stdin(format!("2\n{MAX_PILE} {MAX_PILE}\n")).assert_answer(0);
    run_with_stdin(format!("2\n{MAX_PILE} 1\n")).assert_answer(MAX_PILE / 2);
    run_with_stdin(format!("3\n{0} 4 {0}\n", MAX_PILE - 2)).assert_answer(2);
}

#[test]
fn prints_answer_for_n_over_judge_limit() {
    run_with_stdin(format!("100002\n5 3{}", " 7".repeat(100_000))).assert_answer(1);
}

#[test]
fn rejects_empty_input() {
    for input in ["", " \r\n\t", "\u{feff}"] {
        run_with_stdin(input).assert_error("the input is empty");
    }
}

#[test]
fn reports_invalid_n() {
    for n in ["0", "1", "-2", "x", "2.0", "18446744073709551618"] {
        let cause = format!("N is \"{n}\"; expected an integer from 2 to");
        run_with_stdin(format!("{n}\n5 3\n")).assert_error(&cause);
    }
}

#[test]
fn reports_invalid_pile_with_its_index() {
    let out_of_range = ["0", "-3", "562949953421312", "18446744073709551619"];
    let non_integers = ["x", "1e12", "5,3", "3.0", "0x3", "+", "３"];
    for token in out_of_range.into_iter().chain(non_integers) {
        for index in 1..=3 {
            let mut piles = ["5", "3", "1"];
            piles[index - 1] = token;
            run_with_stdin(format!("3\n{}\n", piles.join(" "))).assert_error(&format!(
                "pile {index} is \"{token}\"; expected an integer from 1 to {MAX_PILE}"
            ));
        }
    }
}

#[test]
fn reports_missing_pile_with_its_index() {
    run_with_stdin("2\n").assert_error("N is 2, but pile 1 is missing");
    run_with_stdin("3\n5 3").assert_error("N is 3, but pile 3 is missing");
}

#[test]
fn reports_missing_pile_for_maximum_n() {
    run_with_stdin(format!("{MAX_PILE}\n5 3\n")).assert_error("pile 3 is missing");
}

#[test]
fn rejects_token_after_last_pile() {
    for input in ["2\n5 3 7\n", "2\n5 3\n7\n", "2\n5 3\n\n\n7"] {
        run_with_stdin(input).assert_error("N is 2, but \"7\" follows pile 2");
    }
}

#[test]
fn escapes_quoted_token() {
    run_with_stdin("2\n5 \x1b[2J\0\n").assert_error(r#""\u{1b}[2J\0""#);
    run_with_stdin("2\n5 3 \u{202e}\"\n").assert_error(r#""\u{202e}\"""#);
    run_with_stdin("2\n5 \u{feff}3\n").assert_error(r#""\u{feff}3""#);
    run_with_stdin("2\n5 3\u{fe0f}\n").assert_error(r#""3\u{fe0f}""#);
}

#[test]
fn truncates_quoted_token_to_24_characters() {
    let prefix = "é".repeat(24);
    run_with_stdin(prefix.clone()).assert_error(&format!("\"{prefix}\""));
    run_with_stdin("é".repeat(25)).assert_error(&format!("\"{prefix}...\""));
    run_with_stdin("\x1b".repeat(9999)).assert_error(r#"\u{1b}...""#);
}

#[test]
fn truncates_quoted_token_between_escape_sequences() {
    for (character, sequence) in [
        ('\\', r"\\"),
        ('\x1b', r"\u{1b}"),
        ('\u{202e}', r"\u{202e}"),
    ] {
        let max_prefix_length = 24 - sequence.len();
        for prefix_length in max_prefix_length..=24 {
            let prefix = "x".repeat(prefix_length);
            let is_truncated = prefix_length > max_prefix_length;
            let suffix = if is_truncated { "..." } else { sequence };
            run_with_stdin(format!("{prefix}{character}"))
                .assert_error(&format!("\"{prefix}{suffix}\""));
        }
    }
}

#[test]
fn rejects_invalid_utf8() {
    let utf16 = "\u{feff}2\n5 3\n".encode_utf16().flat_map(u16::to_le_bytes);
    run_with_stdin(utf16.collect::<Vec<u8>>()).assert_error("not UTF-8");
    run_with_stdin(b"2\n5\xa03\n").assert_error("not UTF-8");
    run_with_stdin(b"2\n5 3\n\xff").assert_error("not UTF-8");
}

#[test]
fn rejects_input_only_over_size_limit() {
    let max_input = format!("2\n5 3{}", " ".repeat(MAX_INPUT_BYTES - 5));
    run_with_stdin(max_input.clone()).assert_answer(1);
    run_with_stdin(max_input.clone() + " ").assert_error("exceeds 16 MiB");
    // The limit splits this character, which must not be reported as invalid UTF-8.
    run_with_stdin(max_input + "\u{3000}").assert_error("exceeds 16 MiB");
}
