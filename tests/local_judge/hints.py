"""Suggests causes of a failure. A missing or invalid cases.md only removes its hints."""

import re
from pathlib import Path

from .cases import Case
from .checker import Verdict, parse_answer
from .runner import Run
from .text import wrap_text

PAGE_PATH = Path(__file__).resolve().parents[1] / "cases.md"
MIN_LARGE_PILE = 1000
SMALL_PILE_TLE_HINT = (
    "The piles are small, so suspect an infinite loop or recursion, a build or slow startup. "
    "Build the solution first, or raise the timeout with -t SECONDS."
)
LARGE_PILE_HINTS: dict[Verdict, str] = {
    "WA": "Check integer widths (as in `1 << i` on an `int`), loop bounds and INF.",
    "RE": "Check integer widths (as in `1 << i` on an `int`), loop bounds, INF and array sizes.",
    "TLE": "Suspect brute force, no memoization, an overflow, or an infinite loop or recursion.",
}
NOTATION = (
    "S = A1 + A2, X = A3 ^ ... ^ AN and D = (S - X) / 2. Piles 1 and 2 end with a and b stones."
)


def parse_table(page: str, heading: str) -> dict[str, tuple[str, str]]:
    """Maps the first cell of each row to its second and last, in the first table under `heading`."""
    section = re.split(r"(?m)^## ", page.partition(f"\n## {heading}\n")[2])[0]
    table = re.search(r"(?m)^\|.*(\n\|.*)*", section)
    rows = {}
    for line in table[0].split("\n")[2:] if table else []:
        escaped_cells = re.findall(r"\|((?:\\.|[^|])*)", line.strip().removesuffix("|"))
        cells = [re.sub(r"\\(\W|_)", r"\1", cell.strip()) for cell in escaped_cells]
        if len(cells) > 1:
            rows[cells[0].strip("`")] = (cells[1], cells[-1])
    return rows


def format_row(case: Case, verdict: Verdict) -> list[str]:
    """Returns the description of `case` in cases.md, its bugs for `verdict`, and NOTATION."""
    try:
        page = PAGE_PATH.read_text("utf-8", errors="replace")
        description, bug_cell = parse_table(page, "Cases")[case.name]
    except (OSError, KeyError):
        return ["cases.md has no readable row for this case."]
    bug_by_name = {name: bug for name, (bug, _) in parse_table(page, "Wrong solutions").items()}
    bug_lines = []
    # A semicolon in a code span is not a separator.
    for prefix, bug in re.findall(r"\s*(?:(WA|RE|TLE): )?((?:`[^`]*`|[^;])+)", bug_cell):
        if (prefix or "WA") == verdict:
            text = re.sub(r"`?(\w+)`?", lambda word: bug_by_name.get(word[1], word[0]), bug)
            bug_lines += wrap_text(text, "- ")
    lines = wrap_text(description, "This case: ")
    if bug_lines:
        lines += ["Known bugs that fail it (yours may differ):", *bug_lines]
    return lines + wrap_text(NOTATION, "Notation:  ")


def format_hints(case: Case, run: Run, verdict: Verdict, exits_0_on_other_case: bool) -> list[str]:
    has_large_piles = max(case.piles) >= MIN_LARGE_PILE
    # A row explains no failure in the output format, at startup, or in a loop on small piles.
    is_row_applicable = (
        (verdict == "WA" and parse_answer(run.stdout) is not None)
        or (verdict == "RE" and exits_0_on_other_case)
        or (verdict == "TLE" and has_large_piles)
    )
    sentences = ["Every smaller case passes."] if has_large_piles else []
    if has_large_piles and is_row_applicable:
        sentences.append(LARGE_PILE_HINTS[verdict])
    elif verdict == "TLE":
        sentences.append(SMALL_PILE_TLE_HINT)
    row = format_row(case, verdict) if is_row_applicable else []
    return wrap_text(" ".join(sentences)) + row
