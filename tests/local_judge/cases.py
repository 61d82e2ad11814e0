"""Loads the files in tests/cases. `cargo test` checks that the games and the answers are valid."""

import re
from pathlib import Path
from typing import NamedTuple

from .text import JudgeError, quote_text


class Case(NamedTuple):
    input_path: Path
    piles: list[int]
    answer: int

    @property
    def name(self) -> str:
        return self.input_path.stem

    def apply_transfer(self, transfer: int) -> tuple[int, int]:
        """Returns a and b."""
        return self.piles[0] - transfer, self.piles[1] + transfer


def read_integers(path: Path, pattern: str, expected: str) -> list[int]:
    """`pattern` must match the tokens of the file, joined by single spaces."""
    if not path.is_file():
        raise JudgeError(f"{quote_text(path.name)} is missing; a case needs a .in and a .out file")
    text = " ".join(path.read_text("utf-8-sig", errors="replace").split())
    if not re.fullmatch(pattern, text, re.ASCII):
        raise JudgeError(f"{quote_text(path.name)} is {quote_text(text)}; expected {expected}")
    return [int(token) for token in text.split()]


def load_case(input_path: Path) -> Case:
    _, *piles = read_integers(input_path, r"\d{1,19}( \d{1,19}){2,}", "N, then at least 2 piles")
    [answer] = read_integers(input_path.with_suffix(".out"), r"-1|\d{1,19}", "a transfer or -1")
    return Case(input_path, piles, answer)


def load_cases(directory: Path) -> list[Case]:
    """Returns the cases in order of total stones, then of file name."""
    paths = [*directory.glob("[!.]*.in"), *directory.glob("[!.]*.out")]
    input_paths = sorted({path.with_suffix(".in") for path in paths})
    if not input_paths:
        raise JudgeError(f"{quote_text(str(directory))} contains no case")
    return sorted(map(load_case, input_paths), key=lambda case: sum(case.piles))
