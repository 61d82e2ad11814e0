//! ABC172 F, "Unfair Nim": <https://atcoder.jp/contests/abc172/tasks/abc172_f>
//!
//! Move the fewest stones from pile 1 to pile 2, leaving at least one, so that the second player
//! wins Nim. That player wins exactly when the piles XOR to 0.
//!
//! Let pile 1 end with a stones and pile 2 with b. The transfer changes neither S = A1 + A2 nor
//! X = A3 ^ ... ^ AN, so the task is to find the largest a with
//!
//!     a + b = S,   a ^ b = X,   1 <= a <= A1,
//!
//! and the answer is A1 - a. Build a from the lowest bit up, as in binary addition. The lower bits
//! affect the higher ones in only two ways: whether a + b has a carry (`carry`), and whether they,
//! as a number, exceed those of A1 (`over`). That gives a digit DP with four states.

use std::cmp::Ordering;

pub(crate) type Stones = u64;

/// The three values that determine the answer: A1, S and X.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Game {
    pub(crate) first_pile: Stones,
    pub(crate) pair_sum: Stones,
    pub(crate) rest_xor: Stones,
}

const BIT_WIDTH: u32 = 50;
pub(crate) const MAX_PILE: Stones = (1 << 49) - 1;
const _: () = assert!(2 * MAX_PILE < 1 << BIT_WIDTH, "S must fit in BIT_WIDTH");

/// Returns the minimum number of stones to move, or `None` if no transfer wins.
///
/// Constraints: A1 <= S, and S and X are less than 2^`BIT_WIDTH`.
/// Complexity: O(`BIT_WIDTH`) time, with 4 states and 2 transitions per bit, and O(1) space.
pub(crate) fn find_min_transfer(game: Game) -> Option<Stones> {
    // dp[carry][over] is the largest a, in the bits below i, that reaches that state. Every a in
    // a state admits the same higher bits, so a smaller one is never optimal.
    let mut dp: [[Option<Stones>; 2]; 2] = [[Some(0), None], [None, None]];
    for i in 0..BIT_WIDTH {
        let get_bit = |value: Stones| usize::from((value >> i) & 1 == 1);
        let mut next_dp = [[None; 2]; 2];
        for &(carry, over) in &[(0, 0), (0, 1), (1, 0), (1, 1)] {
            let Some(a) = dp[carry][over] else { continue };
            for a_bit in 0..2 {
                // X determines b's bit, and the addition must then produce S's bit.
                let b_bit = a_bit ^ get_bit(game.rest_xor);
                let bit_sum = a_bit + b_bit + carry;
                if bit_sum % 2 != get_bit(game.pair_sum) {
                    continue;
                }
                let next_carry = bit_sum / 2;
                // Bit i is more significant than the lower bits, which only break a tie.
                let next_over = match a_bit.cmp(&get_bit(game.first_pile)) {
                    Ordering::Greater => 1,
                    Ordering::Less => 0,
                    Ordering::Equal => over,
                };
                let next_a = a + ((a_bit as Stones) << i);
                let max_a = &mut next_dp[next_carry][next_over];
                *max_a = Some(next_a).max(*max_a); // `None` is less than any `Some`.
            }
        }
        dp = next_dp;
    }
    // A valid a has no final carry, does not exceed A1, and leaves a stone in pile 1.
    dp[0][0].filter(|&a| a > 0).map(|a| game.first_pile - a)
}

// ---- The algorithm ends here. The rest parses and validates the input, and prints. ----

use std::io::{self, BufRead, IsTerminal, Read, Take, Write};
use std::process::ExitCode;

use proconio::source::{Source, once::OnceSource};

type ErrorMessage = String;

const MIN_PILE_COUNT: u64 = 2;
const MIN_PILE: Stones = 1;
const MAX_INPUT_MIB: u64 = 16;
/// Some terminals buffer only 1,024 bytes of a line. Linux truncates a line at 4,095 but echoes all
/// of it, and Backspace can then shorten the truncated line, so the limit is far below that.
const TERMINAL_LINE_LIMIT: usize = 1000;
const MAX_QUOTED_CHARS: usize = 24;
const BOM: char = '\u{feff}';

/// Builds a `Game` from the tokens N, A1, ..., AN.
#[derive(Default)]
struct Parser {
    /// N, or `None` until it is read.
    pile_count: Option<u64>,
    /// The 1-based index of the last pile read.
    pile_index: u64,
    game: Game,
}

impl Parser {
    fn parse_token(&mut self, token: &str) -> Result<(), ErrorMessage> {
        let Some(n) = self.pile_count else {
            let n = parse_integer(token, MIN_PILE_COUNT)
                .ok_or_else(|| format_integer_error("N", token, MIN_PILE_COUNT))?;
            self.pile_count = Some(n);
            return Ok(());
        };
        if self.is_complete() {
            let extra_token = quote_token(token);
            return Err(format!("N is {n}, but {extra_token} follows pile {n}"));
        }
        let index = self.pile_index + 1;
        let pile = parse_integer(token, MIN_PILE)
            .ok_or_else(|| format_integer_error(&format!("pile {index}"), token, MIN_PILE))?;
        match index {
            1 => self.game.first_pile = pile,
            2 => self.game.pair_sum = self.game.first_pile + pile,
            _ => self.game.rest_xor ^= pile,
        }
        self.pile_index = index;
        Ok(())
    }

    fn is_complete(&self) -> bool {
        self.pile_count == Some(self.pile_index)
    }

    fn into_game(self) -> Result<Game, ErrorMessage> {
        let next_index = self.pile_index + 1;
        match self.pile_count {
            _ if self.is_complete() => Ok(self.game),
            Some(n) => Err(format!("N is {n}, but pile {next_index} is missing")),
            None => Err("the input is empty; expected N, then N piles".into()),
        }
    }
}

fn parse_integer(token: &str, min: u64) -> Option<u64> {
    let value = token.parse().ok()?;
    (min..=MAX_PILE).contains(&value).then_some(value)
}

fn format_integer_error(name: &str, token: &str, min: u64) -> ErrorMessage {
    let quoted = quote_token(token);
    format!("{name} is {quoted}; expected an integer from {min} to {MAX_PILE}, in digits 0-9")
}

/// Escapes `token` for an error message, and truncates it between escape sequences.
fn quote_token(token: &str) -> String {
    let mut escaped = String::new();
    for sequence in token.chars().map(char::escape_debug) {
        if escaped.chars().count() + sequence.len() > MAX_QUOTED_CHARS {
            return format!("\"{escaped}...\"");
        }
        escaped.extend(sequence);
    }
    format!("\"{escaped}\"")
}

/// Reads `input` to EOF or, if `is_terminal`, to the line that contains the last pile.
pub(crate) fn read_game(input: impl BufRead, is_terminal: bool) -> Result<Game, ErrorMessage> {
    let mut input = input.take((MAX_INPUT_MIB << 20) + 1);
    let mut parser = Parser::default();
    loop {
        let text = read_text(&mut input, is_terminal)?;
        let mut tokens = OnceSource::new(text.trim_start_matches(BOM).as_bytes());
        while let Some(token) = tokens.next_token() {
            parser.parse_token(token)?;
        }
        let is_eof = !is_terminal || !text.ends_with('\n');
        if is_eof || parser.is_complete() {
            return parser.into_game();
        }
    }
}

/// Reads one line of a terminal, or all of a pipe or file. proconio would panic on invalid UTF-8.
fn read_text(input: &mut Take<impl BufRead>, is_terminal: bool) -> Result<String, ErrorMessage> {
    let mut bytes = Vec::new();
    let result = if is_terminal {
        input.read_until(b'\n', &mut bytes)
    } else {
        input.read_to_end(&mut bytes)
    };
    result.map_err(|error| format!("cannot read stdin: {error}"))?;
    if input.limit() == 0 {
        return Err(format!("the input exceeds {MAX_INPUT_MIB} MiB"));
    }
    if is_terminal && bytes.strip_suffix(b"\n").unwrap_or(&bytes).len() >= TERMINAL_LINE_LIMIT {
        return Err(format!(
            "a terminal line of {TERMINAL_LINE_LIMIT} bytes or more may be truncated; \
             save the input with an editor and pipe that file to stdin"
        ));
    }
    String::from_utf8(bytes).map_err(|_| "the input is not UTF-8; save it as UTF-8".into())
}

fn solve_stdin() -> Result<(), ErrorMessage> {
    let game = read_game(io::stdin().lock(), io::stdin().is_terminal())?;
    print_text(&find_min_transfer(game).map_or("-1".into(), |transfer| transfer.to_string()))
}

fn print_text(text: &str) -> Result<(), ErrorMessage> {
    let result = io::stdout().write_all(format!("{text}\n").as_bytes());
    result.map_err(|error| format!("cannot write to stdout: {error}"))
}

/// Writes `message` in one call, so that parallel runs cannot interleave it. Unlike `eprintln!`,
/// does not panic if the write fails: `exit_code` still reports the error.
fn report_error(exit_code: u8, message: &str) -> ExitCode {
    let _ = io::stderr().write_all(format!("error: {message}\n").as_bytes());
    ExitCode::from(exit_code)
}

const USAGE: &str = "usage: cat input.txt | unfair-nim
Reads N and then N piles from stdin (AtCoder ABC172 F). Prints the fewest stones
to move from pile 1 to pile 2 so that the second player wins Nim, or -1.
Reads a pipe to EOF before printing. Also accepts input typed at a terminal.";

fn main() -> ExitCode {
    let args: Vec<_> = std::env::args_os().skip(1).collect();
    let result = match args.as_slice() {
        [] => solve_stdin(),
        _ if args.iter().any(|arg| arg == "-h" || arg == "--help") => print_text(USAGE),
        [first_arg, ..] => {
            let quoted = quote_token(&first_arg.to_string_lossy());
            return report_error(2, &format!("unexpected argument {quoted}\n{USAGE}"));
        }
    };
    result.map_or_else(|message| report_error(1, &message), |()| ExitCode::SUCCESS)
}
