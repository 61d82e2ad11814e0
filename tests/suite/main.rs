//! The test suite. It is separate from the submission, which must reference no other file.

#[expect(dead_code, reason = "`main` is tested through the binary")]
#[path = "../../src/main.rs"]
mod submission;

// Helpers.
mod common;
mod oracle;
mod process;
mod test_set;

// The DP and the parser, in memory.
mod parser;
mod solver;

// The test set in `tests/cases`.
mod cases;
mod groups;
mod wrong_solutions;

// The binary.
mod arguments;
mod pipes;
#[cfg(unix)]
mod streams;
#[cfg(unix)]
mod terminal;
