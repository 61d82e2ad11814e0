//! I/O errors on stdin, stdout and stderr, and the number of writes per message.

use std::fs::File;
use std::iter;
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::{UnixDatagram, UnixStream};
use std::process::Command;

use crate::process::{AssertOutcome, build_command, run_until_exit};

const SAMPLE_PATH: &str = "tests/cases/sample-1.in";

fn build_command_with_stdin(path: &str) -> Command {
    let mut command = build_command();
    command.stdin(File::open(path).unwrap());
    command
}

/// Returns a socket on which every write fails with EPIPE. A real pipe is unreliable here: a child
/// that another test is spawning can hold its read end open.
fn create_broken_pipe() -> OwnedFd {
    let (socket, _peer) = UnixStream::pair().unwrap();
    socket.shutdown(Shutdown::Write).unwrap();
    socket.into()
}

/// Calls `run` with a datagram socket, which preserves write boundaries, and returns each write.
fn capture_writes(run: impl FnOnce(OwnedFd)) -> Vec<String> {
    let (sender, receiver) = UnixDatagram::pair().unwrap();
    run(sender.into());
    receiver.set_nonblocking(true).unwrap();
    let mut buffer = [0; 1024];
    let writes = iter::from_fn(|| {
        let length = receiver.recv(&mut buffer).ok()?;
        Some(String::from_utf8_lossy(&buffer[..length]).into_owned())
    });
    writes.collect()
}

#[test]
fn rejects_infinite_stdin_at_size_limit() {
    run_until_exit(&mut build_command_with_stdin("/dev/zero")).assert_error("exceeds 16 MiB");
}

#[test]
fn reports_unreadable_stdin() {
    run_until_exit(&mut build_command_with_stdin("tests"))
        .assert_error("cannot read stdin: Is a directory");
}

#[test]
fn reports_broken_pipe_on_stdout() {
    for args in [&[][..], &["--help"]] {
        let mut command = build_command_with_stdin(SAMPLE_PATH);
        run_until_exit(command.args(args).stdout(create_broken_pipe()))
            .assert_error("cannot write to stdout: Broken pipe");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn reports_full_stdout() {
    let full_device = File::options().write(true).open("/dev/full").unwrap();
    run_until_exit(build_command_with_stdin(SAMPLE_PATH).stdout(full_device))
        .assert_error("cannot write to stdout: No space left");
}

#[test]
fn preserves_exit_code_after_broken_pipe_on_stderr() {
    run_until_exit(build_command_with_stdin("/dev/null").stderr(create_broken_pipe())).code(1);
    run_until_exit(build_command().arg("x").stderr(create_broken_pipe())).code(2);
}

#[test]
fn writes_each_error_in_one_call() {
    for (args, exit_code) in [(&[][..], 1), (&["x"], 2)] {
        let mut command = build_command_with_stdin("/dev/null");
        let expected = run_until_exit(command.args(args)).get_output().clone();
        let writes = capture_writes(|socket| {
            run_until_exit(command.stderr(socket)).code(exit_code);
        });
        assert_eq!(writes, [String::from_utf8(expected.stderr).unwrap()]);
    }
}

#[test]
fn writes_answer_and_usage_in_one_call() {
    for args in [&[][..], &["--help"]] {
        let mut command = build_command_with_stdin(SAMPLE_PATH);
        let writes = capture_writes(|socket| {
            run_until_exit(command.args(args).stdout(socket)).code(0);
        });
        assert_eq!(writes.len(), 1, "{writes:?}");
    }
}
