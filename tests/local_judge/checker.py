"""Decides the verdict, and states why an answer is wrong."""

from __future__ import annotations

import re
from functools import reduce
from operator import xor
from typing import Literal

from .cases import Case
from .runner import MAX_OUTPUT_BYTES, Run
from .text import JudgeError, quote_text

Verdict = Literal["AC", "WA", "RE", "TLE", "OLE"]

MAX_INTEGER_LENGTH = 100  # Longer than any valid transfer. `int` rejects over 4,300 digits.
MAX_LISTED_BIT_COUNT = 6
MAX_TABLE_VALUE = (1 << 41) - 1  # A wider value in binary would exceed the screen's width.


def get_verdict(case: Case, run: Run) -> Verdict:
    if len(run.stdout) >= MAX_OUTPUT_BYTES:
        return "OLE"
    if run.exit_code is None:
        return "TLE"
    if run.exit_code != 0:
        return "RE"
    return "AC" if parse_answer(run.stdout) == case.answer else "WA"


def parse_answer(stdout: bytes) -> int | None:
    """Returns the output, truncated to MAX_INTEGER_LENGTH characters, if it is one integer."""
    match = re.fullmatch(rb"0|-?[1-9][0-9]*", stdout.strip())
    return int(match[0][:MAX_INTEGER_LENGTH]) if match else None


def describe_set_bits(mask: int) -> str:
    indexes = [str(index) for index in range(mask.bit_length()) if (mask >> index) & 1]
    if len(indexes) > MAX_LISTED_BIT_COUNT:
        return f"{len(indexes)} bits, from bit {indexes[0]} to bit {indexes[-1]}"
    return f"bit {indexes[0]}" if len(indexes) == 1 else f"bits {', '.join(indexes)}"


def explain_answer(case: Case, output: int) -> tuple[str, dict[str, int]]:
    """Returns why `output` is wrong, and the labelled values that show it."""
    a1, s, x = case.piles[0], sum(case.piles[:2]), reduce(xor, case.piles[2:], 0)
    values = {"A1": a1, "S = A1 + A2": s, "X = A3 ^ ... ^ AN": x}
    if s >= x and (s - x) % 2 == 0:
        values["D = (S - X) / 2"] = (s - x) // 2
    optimal_a, optimal_b = case.apply_transfer(case.answer)
    if output == -1:
        reason = f"The output is -1, but a transfer of {case.answer} wins, as a ^ b = X."
        return reason, values | {"a = A1 - expected": optimal_a, "b = A2 + expected": optimal_b}
    if not 0 <= output < a1:
        if abs(output) <= MAX_TABLE_VALUE:
            values["output"] = output
        return f"The transfer is out of range: expected 0 to A1 - 1 = {a1 - 1}, or -1.", values

    a, b = case.apply_transfer(output)
    values |= {"your a = A1 - output": a, "your b = A2 + output": b}
    if a ^ b != x:
        bits = describe_set_bits(a ^ b ^ x)
        reason = f"A transfer of {output} loses: your a ^ b differs from X at {bits}."
        return reason, values | {"your a ^ b": a ^ b}
    if not 0 <= case.answer < output:
        file_name = quote_text(f"{case.name}.out")
        raise JudgeError(f"{file_name} is {case.answer}, but a transfer of {output} wins")
    reason = (
        f"A transfer of {output} wins, but is not minimal: {case.answer} also wins. "
        f"Your a differs from the optimal a at {describe_set_bits(a ^ optimal_a)}."
    )
    return reason, values | {"a = A1 - expected": optimal_a}
