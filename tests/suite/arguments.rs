//! `--help` and unexpected arguments. Stdin stays open, so a run that reads it times out.

use std::ffi::OsStr;

use crate::process::{build_command, run_until_exit};

const USAGE_FIRST_LINE: &str = "usage: cat input.txt | unfair-nim\n";

/// Asserts exit code 0 and an empty stderr, and returns stdout.
#[track_caller]
fn capture_stdout(args: &[&str]) -> String {
    let result = run_until_exit(build_command().args(args));
    let result = result.code(0).stderr("");
    String::from_utf8(result.get_output().stdout.clone()).unwrap()
}

/// Asserts exit code 2, an empty stdout, and on stderr a line with `quoted_arg`, then the usage.
#[track_caller]
fn assert_usage_error(args: &[impl AsRef<OsStr>], quoted_arg: &str) {
    let usage = capture_stdout(&["--help"]);
    let expected = format!("error: unexpected argument \"{quoted_arg}\"\n{usage}");
    let result = run_until_exit(build_command().args(args));
    result.code(2).stdout("").stderr(expected);
}

#[test]
fn documents_piped_and_typed_input_in_usage() {
    let usage = capture_stdout(&["--help"]);
    assert!(usage.starts_with(USAGE_FIRST_LINE), "{usage:?}");
    assert!(usage.contains("typed at a terminal"), "{usage:?}");
}

#[test]
fn prints_usage_for_help_flag_at_any_index() {
    for flag in ["-h", "--help"] {
        for args in [&[flag][..], &[flag, "x"], &["x", flag], &["x", flag, "y"]] {
            let stdout = capture_stdout(args);
            assert!(stdout.starts_with(USAGE_FIRST_LINE), "{args:?}");
        }
    }
}

#[test]
fn reports_first_unexpected_argument() {
    for arg in ["input.txt", "--version", "--helpful", "-", "--", ""] {
        assert_usage_error(&[arg], arg);
    }
    assert_usage_error(&["2", "5", "3"], "2");
}

#[test]
fn escapes_and_truncates_unexpected_argument() {
    assert_usage_error(&["a\n\x1b[2J"], r"a\n\u{1b}[2J");
    assert_usage_error(&["x".repeat(1000)], &("x".repeat(24) + "..."));
    #[cfg(unix)]
    {
        use std::os::unix::ffi::OsStrExt;
        assert_usage_error(&[OsStr::from_bytes(b"not-utf8-\xff")], "not-utf8-\u{fffd}");
    }
}
