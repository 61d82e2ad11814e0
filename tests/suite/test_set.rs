//! Loads the test set: the files in `tests/cases`, and the tables in `tests/cases.md`.

use std::collections::{BTreeMap, BTreeSet};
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

/// Maps the first cell of each row under `heading` in `tests/cases.md` to its last cell.
pub fn read_table(heading: &str) -> BTreeMap<String, String> {
    parse_table(&fs::read_to_string("tests/cases.md").unwrap(), heading)
}

fn parse_table(page: &str, heading: &str) -> BTreeMap<String, String> {
    let page = page.replace(r"\|", "&vert;"); // An escaped `|` does not end a cell.
    let mut rows = page
        .lines()
        .skip_while(|line| line.strip_prefix("## ") != Some(heading))
        .skip(1)
        .skip_while(|line| !line.starts_with('|') && !line.starts_with("## "))
        .take_while(|line| line.starts_with('|'))
        .map(|row| row.trim_end().split_terminator('|').skip(1).map(str::trim));
    let column_count = rows.next().map_or(0, Iterator::count);
    let mut table = BTreeMap::new();
    for cells in rows.skip(1).map(Vec::from_iter) {
        assert_eq!(cells.len(), column_count, "cases.md: cells in {cells:?}");
        let name = cells[0].trim_matches('`');
        let duplicate = table.insert(name.into(), cells[column_count - 1].into());
        assert!(duplicate.is_none(), "cases.md has two rows for {name}");
    }
    assert!(!table.is_empty(), "cases.md has no table {heading:?}");
    table
}

#[test]
fn parses_table_with_padding_and_escaped_delimiter() {
    let page = "## T\n\n| A   | B      | C |\n| :-- | ------ | - |\n| `a` | x \\| y | c |\n";
    assert_eq!(parse_table(page, "T"), [("a".into(), "c".into())].into());
}

#[test]
fn parses_table_with_empty_cell() {
    let page = "## T\n| A | B | C |\n|---|---|---|\n| a | b | |\n";
    assert_eq!(parse_table(page, "T"), [("a".into(), String::new())].into());
}
