//! Loads the test set: the files in `tests/cases`, and the tables in `tests/cases.md`.

use std::collections::BTreeSet;
use std::fs;

use crate::submission::Stones;

pub struct Case {
    /// The file name without its extension.
    pub name: String,
    pub input: String,
    pub output: String,
}

impl Case {
    /// Returns the integers after N. `cases::validate_input` checks the format.
    pub fn parse_piles(&self) -> Vec<Stones> {
        let tokens = self.input.split_whitespace().skip(1);
        tokens.flat_map(str::parse).collect()
    }

    /// Returns whether the name has `group`: a prefix such as `odd-*`, or a tag such as `slow`.
    pub fn is_in_group(&self, group: &str) -> bool {
        match group.strip_suffix('*') {
            Some(prefix) => self.name.starts_with(prefix),
            None => format!("{}-", self.name).contains(&format!("-{group}-")),
        }
    }
}

pub fn load_case(name: &str) -> Case {
    let read_file = |extension| {
        let path = format!("tests/cases/{name}.{extension}");
        fs::read_to_string(&path).unwrap_or_else(|error| panic!("cannot read {path}: {error}"))
    };
    Case {
        name: name.to_owned(),
        input: read_file("in"),
        output: read_file("out"),
    }
}

/// Panics unless the directory contains at least one pair, and otherwise only hidden files.
pub fn load_cases() -> Vec<Case> {
    let mut names = BTreeSet::new();
    for entry in fs::read_dir("tests/cases").unwrap() {
        let file_name = entry.unwrap().file_name().display().to_string();
        match file_name.rsplit_once('.') {
            _ if file_name.starts_with('.') => continue,
            Some((name, "in" | "out")) => names.insert(name.to_owned()),
            _ => panic!("tests/cases/{file_name} is neither a .in nor a .out file"),
        };
    }
    assert!(!names.is_empty(), "tests/cases contains no case");
    names.iter().map(|name| load_case(name)).collect()
}

/// Returns the body of the first table after `heading` in `tests/cases.md`, without backticks.
pub fn read_table(heading: &str) -> Vec<[String; 3]> {
    let page = fs::read_to_string("tests/cases.md").unwrap();
    let rows = page
        .lines()
        .skip_while(|line| *line != format!("## {heading}"))
        .skip_while(|line| !line.starts_with("|---"))
        .skip(1)
        .take_while(|line| line.starts_with('|'));
    let table: Vec<_> = rows.map(parse_row).collect();
    assert!(!table.is_empty(), "cases.md has no table {heading:?}");
    table
}

fn parse_row(row: &str) -> [String; 3] {
    let cells = row.split('|').map(|cell| cell.trim().replace('`', ""));
    let cells: Vec<_> = cells.filter(|cell| !cell.is_empty()).collect();
    let result = cells.try_into();
    result.unwrap_or_else(|_| panic!("cases.md: expected 3 non-empty cells in {row}"))
}
