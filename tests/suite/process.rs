//! Runs the binary, and asserts its output and exit code.

use std::process::{Child, Command, Stdio};
use std::time::Duration;

use assert_cmd::assert::{Assert, OutputAssertExt};
use assert_cmd::cargo::cargo_bin;
use wait_timeout::ChildExt;

/// Fails a run that does not terminate. It is far too long to be a test of speed.
const TIMEOUT: Duration = Duration::from_secs(60);
const MAX_ERROR_CHARS: usize = 130;

/// Returns a command for the binary, with all three streams piped.
pub fn build_command() -> Command {
    // The `cargo_bin!` macro would embed an absolute path, which is stale after the clone moves.
    let mut command = Command::new(cargo_bin("unfair-nim"));
    command.stdin(Stdio::piped());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Pipes `input` to the binary, then closes the pipe.
pub fn run_with_stdin(input: impl Into<Vec<u8>>) -> Assert {
    let mut command = assert_cmd::Command::from_std(build_command());
    command.write_stdin(input).timeout(TIMEOUT).assert()
}

/// Spawns `command` and waits for it to exit, without closing its stdin.
pub fn run_until_exit(command: &mut Command) -> Assert {
    wait_for_exit(command.spawn().unwrap())
}

/// Waits for `child` to exit, without closing its stdin.
pub fn wait_for_exit(mut child: Child) -> Assert {
    let _open_stdin = child.stdin.take(); // `wait_timeout` would close it.
    if child.wait_timeout(TIMEOUT).unwrap().is_none() {
        child.kill().unwrap();
        panic!("the binary did not exit within {TIMEOUT:?}");
    }
    child.wait_with_output().unwrap().assert()
}

/// Assertions for the two possible results of a run without arguments.
pub trait AssertOutcome {
    /// Asserts exit code 0, `answer` on stdout, and an empty stderr.
    fn assert_answer(self, answer: i64);
    /// Asserts exit code 1, an empty stdout, and one line on stderr that contains `cause`.
    fn assert_error(self, cause: &str);
}

impl AssertOutcome for Assert {
    #[track_caller]
    fn assert_answer(self, answer: i64) {
        self.code(0).stdout(format!("{answer}\n")).stderr("");
    }

    #[track_caller]
    fn assert_error(self, cause: &str) {
        let result = self.append_context("cause", cause.to_owned());
        let result = result.code(1).stdout("");
        let stderr = str::from_utf8(&result.get_output().stderr).unwrap();
        let line = stderr.strip_suffix('\n').expect("a final newline");
        assert!(line.starts_with("error: "), "{line:?}");
        assert!(line.contains(cause), "{line:?} does not contain {cause:?}");
        assert!(!line.contains(char::is_control), "{line:?}");
        assert!(
            line.chars().count() <= MAX_ERROR_CHARS,
            "{line:?} exceeds {MAX_ERROR_CHARS} characters"
        );
    }
}
