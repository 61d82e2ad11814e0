"""Loads the test set: the files in tests/cases, and the rows in tests/cases.md."""

import re
from dataclasses import dataclass
from functools import reduce
from operator import xor
from pathlib import Path

from .text import JudgeError, quote_text


@dataclass(frozen=True)
class Case:
    input_path: Path
    piles: list[int]
    answer: int

    @property
    def name(self) -> str:
        return self.input_path.stem

    @property
    def rest_xor(self) -> int:
        return reduce(xor, self.piles[2:], 0)

    def apply_transfer(self, transfer: int) -> tuple[int, int]:
        """Returns a and b."""
        return self.piles[0] - transfer, self.piles[1] + transfer

    def is_winning_transfer(self, transfer: int) -> bool:
        a, b = self.apply_transfer(transfer)
        return 0 <= transfer < self.piles[0] and a ^ b == self.rest_xor


@dataclass(frozen=True)
class Row:
    description: str
    bugs_by_verdict: dict[str, list[str]]


def read_integers(path: Path) -> list[int]:
    if not path.is_file():
        raise JudgeError(f"{quote_text(path.name)} is missing; a case needs a .in and a .out file")
    tokens = path.read_text("utf-8-sig", errors="replace").split()
    for token in tokens:
        if not re.fullmatch(r"-?[0-9]{1,19}", token):
            cause = f"contains {quote_text(token)}; expected an integer of up to 19 digits"
            raise JudgeError(f"{quote_text(path.name)} {cause}")
    return [int(token) for token in tokens]


def load_case(input_path: Path) -> Case:
    integers = read_integers(input_path)
    piles = integers[1:]
    if len(piles) < 2 or integers[0] != len(piles) or min(piles) < 1:
        raise JudgeError(f"{quote_text(input_path.name)} is not N >= 2, then N positive piles")
    output_path = input_path.with_suffix(".out")
    answers = read_integers(output_path)
    if len(answers) == 1:
        case = Case(input_path, piles, answers[0])
        if case.answer == -1 or case.is_winning_transfer(case.answer):
            return case
    raise JudgeError(f"{quote_text(output_path.name)} is neither -1 nor one winning transfer")


def load_cases(directory: Path) -> list[Case]:
    """Returns the cases in order of total stones, then of file name."""
    paths = [*directory.glob("[!.]*.in"), *directory.glob("[!.]*.out")]
    input_paths = sorted({path.with_suffix(".in") for path in paths})
    if not input_paths:
        raise JudgeError(f"{quote_text(str(directory))} contains no case")
    return sorted(map(load_case, input_paths), key=lambda case: sum(case.piles))


def parse_table(page: str, heading: str) -> dict[str, tuple[str, str]]:
    """Maps the first cell of each row under `heading` to its other two cells, all unescaped."""
    section = page.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    lines = [line for line in section.splitlines() if line.startswith("|")][2:]
    if not lines:
        raise JudgeError(f"cases.md has no table under {heading!r}")
    table = {}
    for line in lines:
        escaped_cells = re.findall(r"(?:\\.|[^|])+", line.strip())
        cells = [re.sub(r"\\(\W|_)", r"\1", cell.strip()) for cell in escaped_cells]
        if len(cells) != 3:
            raise JudgeError(f"cases.md has {len(cells)} cells in {quote_text(line)}; expected 3")
        table[cells[0].strip("`")] = (cells[1], cells[2])
    return table


def parse_bugs(cell: str, description_by_name: dict[str, str]) -> dict[str, list[str]]:
    """Splits `cell` at semicolons outside code spans, and replaces each bug's name with words."""
    bugs_by_verdict: dict[str, list[str]] = {}
    for item in re.findall(r"(?:`[^`]*`|[^;])+", cell):
        verdict, text = re.fullmatch(r"(?:(WA|RE|TLE): )?(.*)", item.strip()).groups("WA")
        text = re.sub(r"`?(\w+)`?", lambda word: description_by_name.get(word[1], word[0]), text)
        bugs_by_verdict.setdefault(verdict, []).append(text[:1].upper() + text[1:])
    return bugs_by_verdict


def load_rows(page_path: Path) -> dict[str, Row]:
    """Maps the name of each case to its row."""
    page = page_path.read_text("utf-8", errors="replace")
    wrong_solutions = parse_table(page, "Wrong solutions")
    description_by_name = {name: description for name, (description, _) in wrong_solutions.items()}
    return {
        name: Row(description, parse_bugs(bugs, description_by_name))
        for name, (description, bugs) in parse_table(page, "Cases").items()
    }
