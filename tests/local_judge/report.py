"""Formats the report of a failure: facts first, then only the hints that apply."""

import math
import re
import signal
import textwrap
from decimal import Decimal
from pathlib import Path

from .cases import Case, Row
from .checker import explain_answer, get_verdict, parse_answer
from .runner import MAX_OUTPUT_BYTES, Run
from .text import escape_unprintable, quote_text, truncate_text

SCREEN_WIDTH = 80
SCREEN_HEIGHT = 24
MIN_STDERR_ROW_COUNT = 3
MIN_LARGE_PILE = 1000
NOT_AN_INTEGER_MESSAGE = (
    "The output is not one integer in the judge's format. "
    "Print only the answer, with no + or leading zero, and send debug output to stderr."
)
TINY_PILE_TLE_HINT = (
    "The piles are tiny, so suspect an infinite loop, a build or slow startup. "
    "Build the solution first, or raise the timeout with -t SECONDS."
)
LARGE_PILE_HINTS = {
    "WA": "Check integer widths, loop bounds and INF.",
    "RE": "Check integer widths, loop bounds, INF and array sizes.",
    "TLE": "Suspect brute force, no memoization, or an overflow in a loop's condition.",
}


def wrap_text(text: str, prefix: str = "") -> list[str]:
    indent = " " * len(prefix)
    return textwrap.wrap(text, SCREEN_WIDTH, initial_indent=prefix, subsequent_indent=indent)


def count_screen_rows(lines: list[str]) -> int:
    return sum(math.ceil(len(line) / SCREEN_WIDTH) for line in lines)


def describe_exit(exit_code: int) -> str:
    signal_names = {number.value: number.name for number in signal.Signals}
    if exit_code < 0:
        return f"terminated by {signal_names.get(-exit_code, f'signal {-exit_code}')}"
    if exit_code - 128 in signal_names:
        return f"exit code {exit_code}, which a shell uses for {signal_names[exit_code - 128]}"
    return f"exit code {exit_code}"


def format_summary(case: Case, run: Run, verdict: str) -> list[str]:
    if verdict == "RE":
        verdict += f", {describe_exit(run.exit_code)}"
    elif verdict == "TLE":
        verdict += f", no exit within {run.timeout_seconds:g} s"
    elif verdict == "OLE":
        verdict += f", {MAX_OUTPUT_BYTES >> 20} MiB or more on stdout"
    path = case.input_path
    if path.is_relative_to(Path.cwd()):
        path = path.relative_to(Path.cwd())
    return [
        escape_unprintable(f"{case.name}: {verdict}"),
        escape_unprintable(f"file:     {path}"),
        f"input:    {quote_text(case.input_path.read_bytes().decode())}",
        f"stdout:   {quote_text(run.stdout.decode(errors='replace'))}",
        f"expected: {case.answer}",
    ]


def format_values(values: dict[str, int]) -> list[str]:
    """Returns a table of labels, decimal values and binary values."""
    rows = [(label, str(value), f"{value:b}") for label, value in values.items()]
    label_width, decimal_width, binary_width = (max(map(len, column)) for column in zip(*rows))
    return [
        f"  {label:{label_width}} {decimal:>{decimal_width}}  {binary:>{binary_width}}"
        for label, decimal, binary in rows
    ]


def format_known_bugs(row: Row | None, verdict: str) -> list[str]:
    if row is None:
        return ["cases.md has no row for this case."]
    bugs = row.bugs_by_verdict.get(verdict)
    if not bugs:
        return []
    mentions_d = re.search(r"\bD\b", " ".join([row.description, *bugs]))
    definition = ", where D = (S - X) / 2" if mentions_d else ""
    return [
        *wrap_text(row.description, "This case: "),
        f"Known bugs that fail it{definition} (yours may differ):",
        *(line for bug in bugs for line in wrap_text(bug, "- ")),
    ]


def format_facts(case: Case, run: Run, answer: Decimal | None) -> list[str]:
    """States why the output of a WA is wrong."""
    if answer is not None:
        reason, values = explain_answer(case, answer)
        return wrap_text(reason) + format_values(values)
    if run.stdout.strip():
        return wrap_text(NOT_AN_INTEGER_MESSAGE)
    return ["The solution exited with code 0, but printed no answer."]


def format_hints(
    case: Case, verdict: str, answer: Decimal | None, row: Row | None, is_input_dependent: bool
) -> list[str]:
    has_large_piles = max(case.piles) >= MIN_LARGE_PILE
    is_algorithm_suspect = {
        "WA": answer is not None,
        "RE": is_input_dependent,
        "TLE": has_large_piles,
        "OLE": False,
    }[verdict]
    sentences = ["Every smaller case passes."] if has_large_piles and is_input_dependent else []
    if has_large_piles and is_algorithm_suspect:
        sentences.append(LARGE_PILE_HINTS[verdict])
    elif verdict == "TLE":
        sentences.append(TINY_PILE_TLE_HINT)
    known_bugs = format_known_bugs(row, verdict) if is_algorithm_suspect else []
    return wrap_text(" ".join(sentences)) + known_bugs


def format_stderr(stderr: bytes, max_row_count: int) -> list[str]:
    """Omits the middle lines: Python names an error in the last line, and Go in the first."""
    lines = stderr.decode(errors="replace").expandtabs(4).splitlines()
    lines = [f"stderr: {line}" for line in lines if line.strip()]
    del lines[max_row_count:-max_row_count]  # These cannot fit, so skip escaping them.
    lines = [truncate_text(line, 2 * SCREEN_WIDTH, escape_unprintable) for line in lines]
    if count_screen_rows(lines) > max_row_count:
        while count_screen_rows(lines) >= max_row_count:
            del lines[(len(lines) - 1) // 2]
        lines.insert(len(lines) // 2, "stderr: ...")
    return lines


def format_report(case: Case, run: Run, row: Row | None, is_input_dependent: bool) -> str:
    """`is_input_dependent` is whether the solution has exited normally on another case."""
    verdict, answer = get_verdict(case, run), parse_answer(run.stdout)
    summary = format_summary(case, run, verdict)
    facts = format_facts(case, run, answer) if verdict == "WA" else []
    hints = format_hints(case, verdict, answer, row, is_input_dependent)
    free_row_count = SCREEN_HEIGHT - count_screen_rows(summary + facts + hints)
    stderr = format_stderr(run.stderr, max(free_row_count, MIN_STDERR_ROW_COUNT))
    return "\n".join(summary + stderr + facts + hints)
