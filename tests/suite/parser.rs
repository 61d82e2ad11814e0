//! Property tests of `read_game`, in both pipe and terminal mode.

use std::cell::Cell;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;

use crate::common::{build_game, build_seeded_config};
use crate::submission::{MAX_PILE, Stones, read_game};

const INPUT_COUNT: u32 = 5_000;

fn generate_whitespace() -> impl Strategy<Value = String> + Clone {
    let characters: Vec<_> = ('\0'..='\u{3000}').filter(|c| c.is_whitespace()).collect();
    vec(select(characters), 1..4).prop_map(String::from_iter)
}

/// Generates piles and their input text, with random whitespace around every token.
fn generate_valid_input() -> impl Strategy<Value = (Vec<Stones>, String)> {
    let whitespace = generate_whitespace();
    let entries = vec((1..=MAX_PILE, whitespace.clone()), 2..10);
    (whitespace.clone(), whitespace, entries).prop_map(|(before_n, after_n, entries)| {
        let mut text = format!("{before_n}{}{after_n}", entries.len());
        let mut piles = Vec::new();
        for (pile, separator) in entries {
            text.extend([pile.to_string(), separator]);
            piles.push(pile);
        }
        (piles, text)
    })
}

/// Generates a few bytes. Random bytes rarely parse, so most fragments are small integers.
fn generate_fragment() -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![
        12 => "[1-4][ \n]".prop_map(String::into_bytes),
        1 => "[-+]?[0-9]{1,25}".prop_map(String::into_bytes),
        1 => any::<char>().prop_map(|c| c.to_string().into_bytes()),
        1 => vec(any::<u8>(), 1..4),
    ]
}

/// Generates valid input with one byte replaced by an ASCII character that is valid in some input.
fn generate_mutated_input() -> impl Strategy<Value = Vec<u8>> {
    let mutation = (any::<Index>(), select(b"0123456789+ \n"));
    (generate_valid_input(), mutation).prop_map(|((_, text), (index, byte))| {
        let mut bytes = text.into_bytes();
        *index.get_mut(&mut bytes) = byte;
        bytes
    })
}

fn generate_fuzz_input() -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![
        1 => vec(any::<u8>(), 0..64),
        1 => vec(generate_fragment(), 0..8).prop_map(|fragments| fragments.concat()),
        3 => generate_mutated_input(),
    ]
}

proptest! {
    #![proptest_config(build_seeded_config(INPUT_COUNT))]

    #[test]
    fn returns_same_game_for_any_whitespace(
        (piles, text) in generate_valid_input(),
        is_terminal: bool,
    ) {
        for text in [&text, text.trim()] {
            prop_assert_eq!(read_game(text.as_bytes(), is_terminal), Ok(build_game(&piles)));
        }
    }
}

#[test]
fn returns_valid_game_or_one_line_error_for_any_bytes() {
    const FUZZ_INPUT_COUNT: u32 = 2 * INPUT_COUNT;
    let ok_count = Cell::new(0);
    let strategy = (generate_fuzz_input(), any::<bool>());
    let mut runner = TestRunner::new(build_seeded_config(FUZZ_INPUT_COUNT));
    let result = runner.run(&strategy, |(bytes, is_terminal)| {
        match read_game(bytes.as_slice(), is_terminal) {
            Ok(game) => {
                prop_assert!((1..=MAX_PILE).contains(&game.first_pile));
                prop_assert!((1..=MAX_PILE).contains(&(game.pair_sum - game.first_pile)));
                prop_assert!(game.rest_xor <= MAX_PILE);
                ok_count.update(|count| count + 1);
            }
            Err(error) => prop_assert!(!error.is_empty() && !error.contains(char::is_control)),
        }
        Ok(())
    });
    result.unwrap();

    let ok_percent = 100 * ok_count.get() / FUZZ_INPUT_COUNT;
    assert!(
        (25..=75).contains(&ok_percent),
        "{ok_percent}% of the inputs are valid; expected 25% to 75%"
    );
}
