"""Formats the report of a failure: facts first, then only the hints that apply."""

import math
import re
import signal
from pathlib import Path

from .cases import Case
from .checker import Verdict, explain_answer, get_verdict, parse_answer
from .hints import format_hints
from .runner import MAX_OUTPUT_BYTES, Run
from .text import SCREEN_WIDTH, escape_unprintable, quote_text, truncate_text, wrap_text

SCREEN_HEIGHT = 24
MIN_STDERR_ROW_COUNT = 3
NOT_AN_INTEGER_MESSAGE = (
    "The output is not one integer in the judge's format. Print only the answer, with no + or "
    "leading zero. Send debug output to stderr, and check for a missing `return` after printing -1."
)
FLOATING_POINT_PATTERN = rb"(?i)-?(\d+\.\d*|\d+(\.\d+)?e[-+]?\d+|inf|infinity|nan)"
FLOATING_POINT_MESSAGE = (
    "The output is floating-point, as from `double`, `pow` or Python's `/`. "
    "Compute and print the answer as an integer."
)


def count_screen_rows(lines: list[str]) -> int:
    return sum(math.ceil(len(line) / SCREEN_WIDTH) for line in lines)


def describe_exit(exit_code: int) -> str:
    signal_names = {number.value: number.name for number in signal.Signals}
    if exit_code < 0:
        return f"terminated by {signal_names.get(-exit_code, f'signal {-exit_code}')}"
    if exit_code - 128 in signal_names:
        return f"exit code {exit_code}, which a shell uses for {signal_names[exit_code - 128]}"
    # Windows reports a crash as a 32-bit status code, which its documentation lists in hexadecimal.
    return f"exit code {exit_code}" + (f" (0x{exit_code:08X})" if exit_code > 255 else "")


def format_summary(case: Case, run: Run, verdict: Verdict) -> list[str]:
    title = f"{case.name}: {verdict}"
    if verdict == "OLE":
        title += f", {MAX_OUTPUT_BYTES >> 20} MiB or more on stdout"
    elif run.exit_code is None:
        title += f", no exit within {run.timeout_seconds:g} s"
    elif run.exit_code != 0:
        title += f", {describe_exit(run.exit_code)}"
    path = case.input_path
    if path.is_relative_to(Path.cwd()):
        path = path.relative_to(Path.cwd())
    return [
        escape_unprintable(title),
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


def format_facts(case: Case, run: Run) -> list[str]:
    """States why the output of a WA is wrong."""
    if (output := parse_answer(run.stdout)) is not None:
        reason, values = explain_answer(case, output)
        return wrap_text(reason) + format_values(values)
    if re.fullmatch(FLOATING_POINT_PATTERN, run.stdout.strip()):
        return wrap_text(FLOATING_POINT_MESSAGE)
    if run.stdout.strip():
        return wrap_text(NOT_AN_INTEGER_MESSAGE)
    return ["The solution exited with code 0, but printed no answer."]


def format_stderr(stderr: bytes, max_row_count: int) -> list[str]:
    """Omits the middle lines: Python names an error in the last line, and Go in the first."""
    all_lines = stderr.decode(errors="replace").expandtabs(4).rstrip().splitlines()
    lines = [f"stderr: {line}".rstrip() for line in all_lines]
    del lines[max_row_count:-max_row_count]  # These cannot fit, so skip escaping them.
    lines = [truncate_text(line, 2 * SCREEN_WIDTH, escape_unprintable) for line in lines]
    if count_screen_rows(lines) > max_row_count:
        while count_screen_rows(lines) >= max_row_count:
            del lines[(len(lines) - 1) // 2]
        qualifier = "at least " if len(stderr) >= MAX_OUTPUT_BYTES else ""  # See read_stream.
        count_text = f"{qualifier}{len(all_lines) - len(lines)}"
        omission = f"[lines omitted: {count_text}; to see all, run the solution on the file above]"
        lines.insert(len(lines) // 2, omission)
    return lines


def format_report(case: Case, run: Run, exits_0_on_other_case: bool) -> str:
    verdict = get_verdict(case, run)
    summary = format_summary(case, run, verdict)
    facts = format_facts(case, run) if verdict == "WA" else []
    hints = format_hints(case, run, verdict, exits_0_on_other_case)
    free_row_count = SCREEN_HEIGHT - count_screen_rows(summary + facts + hints)
    stderr = format_stderr(run.stderr, max(free_row_count, MIN_STDERR_ROW_COUNT))
    return "\n".join(summary + stderr + facts + hints)
