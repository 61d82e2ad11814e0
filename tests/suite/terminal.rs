//! Input typed at a pseudo-terminal.

use std::fs::File;
use std::io::Write;

use assert_cmd::assert::Assert;
use nix::pty::openpty;
use nix::sys::termios::{LocalFlags, SetArg, tcgetattr, tcsetattr};

use crate::process::{AssertOutcome, build_command, wait_for_exit};

const LINE_LIMIT_HINT: &str = "save the input with an editor and pipe that file to stdin";

/// Sends `keystrokes` and keeps the terminal open, so a run that waits for EOF times out.
fn run_with_terminal(keystrokes: impl AsRef<[u8]>) -> Assert {
    let pty = openpty(None, None).unwrap();
    // Nothing reads the terminal's output, so echo would only fill its buffer.
    let mut attributes = tcgetattr(&pty.slave).unwrap();
    attributes.local_flags.remove(LocalFlags::ECHO);
    tcsetattr(&pty.slave, SetArg::TCSANOW, &attributes).unwrap();

    let child = build_command().stdin(pty.slave).spawn().unwrap();
    let mut master = File::from(pty.master);
    master.write_all(keystrokes.as_ref()).unwrap();
    wait_for_exit(child)
}

#[test]
fn prints_answer_without_eof() {
    for keystrokes in ["2\r5 3\r", "2 5 3\r", "\r2\r\r5\r3\r", "2\r\n5 3\r\n"] {
        run_with_terminal(keystrokes).assert_answer(1);
    }
}

#[test]
fn reports_error_without_eof() {
    run_with_terminal("1\r").assert_error("N is \"1\"");
    run_with_terminal("3\r5 x\r").assert_error("pile 2 is \"x\"");
    run_with_terminal("2\r5 3 7\r").assert_error("\"7\" follows pile 2");
    run_with_terminal(b"2\r\xff\r").assert_error("not UTF-8");
}

#[test]
fn stops_reading_at_ctrl_d() {
    run_with_terminal("\x04").assert_error("the input is empty");
    run_with_terminal("3\r5 3\r\x04").assert_error("pile 3 is missing");
    // In the middle of a line, the first Ctrl-D only flushes the line buffer.
    run_with_terminal("3\r5 3\x04\x04").assert_error("pile 3 is missing");
    run_with_terminal("2\r5 3\x04\x04").assert_answer(1);
    run_with_terminal("2\r1\x043 3\r").assert_answer(5);
}

#[test]
fn prints_answer_for_many_short_lines() {
    run_with_terminal(format!("300\r{}", "1000000000000\r".repeat(300))).assert_answer(0);
}

#[test]
fn rejects_line_of_1000_bytes_or_more() {
    let build_input = |line_length: usize| format!("2\r{:>line_length$}\r", "5 3");
    run_with_terminal(build_input(999)).assert_answer(1);
    run_with_terminal(build_input(1000)).assert_error(LINE_LIMIT_HINT);
    run_with_terminal("\u{3000}".repeat(334) + "\r").assert_error(LINE_LIMIT_HINT);
}

/// Linux truncates a line at 4,095 bytes but echoes all of it, so it displays more than is read.
#[cfg(target_os = "linux")]
#[test]
fn rejects_truncated_line_after_erasing() {
    const BACKSPACE: &str = "\x7f";
    const ERASE_WORD: &str = "\x17";
    // A valid game on a line of 4,100 bytes. After truncation, it still has 300 valid piles.
    let pile = "1000000000000 ";
    let piles = "100000000000 ".repeat(100) + &pile.repeat(200);
    crate::process::run_with_stdin(format!("300\n{piles}\n")).assert_answer(0);

    for erase_keys in ["", BACKSPACE, &BACKSPACE.repeat(3), ERASE_WORD] {
        run_with_terminal(format!("300\r{piles}{erase_keys}\r")).assert_error(LINE_LIMIT_HINT);
    }
    // Erase the last piles, with 112, 2,002 or 2,800 Backspaces, and paste them on a new line.
    for pile_count in [8, 143, 200] {
        let last_piles = pile.repeat(pile_count);
        let erase_keys = BACKSPACE.repeat(last_piles.len());
        run_with_terminal(format!("300\r{piles}{erase_keys}\r{last_piles}\r"))
            .assert_error(LINE_LIMIT_HINT);
    }
}
