#!/usr/bin/env python3
"""Runs a solution on the test cases, smallest first, and reports the first one that it fails."""

import argparse
import subprocess
import sys
from pathlib import Path

TESTS_DIRECTORY = Path(__file__).resolve().parent
TIMEOUT_SECONDS = 2
MAX_QUOTED_BYTES = 80


def quote_bytes(data: bytes) -> str:
    suffix = "..." if len(data) > MAX_QUOTED_BYTES else ""
    return repr(data[:MAX_QUOTED_BYTES].decode(errors="replace")) + suffix


def sum_piles(input_path: Path) -> int:
    return sum(map(int, input_path.read_text().split()[1:]))


def judge_case(command: list[str], input_path: Path) -> str | None:
    """Returns the verdict if `command` fails the case, or None if it passes."""
    try:
        with input_path.open() as stdin:
            result = subprocess.run(
                command, stdin=stdin, stdout=subprocess.PIPE, timeout=TIMEOUT_SECONDS, check=False
            )
    except subprocess.TimeoutExpired:
        return f"TLE, no exit within {TIMEOUT_SECONDS} seconds"
    except OSError as error:
        sys.exit(f"error: cannot run the solution: {error}")
    if result.returncode:
        return f"RE, exit code {result.returncode}"
    expected, actual = input_path.with_suffix(".out").read_bytes().strip(), result.stdout.strip()
    if actual != expected:
        return f"WA, printed {quote_bytes(actual)}, expected {quote_bytes(expected)}"
    return None


def print_documented_row(case_name: str) -> None:
    for row in (TESTS_DIRECTORY / "cases.md").read_text("utf-8").splitlines():
        if row.startswith(f"| `{case_name}` |"):
            _, _, properties, bugs, _ = row.split("|")
            print(f"case: {properties.strip()}\ndetects: {bugs.strip()}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the solution, or its interpreter")
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="the program's arguments")
    args = parser.parse_args()

    input_paths = sorted(TESTS_DIRECTORY.glob("cases/[!.]*.in"))
    for input_path in sorted(input_paths, key=sum_piles):
        if verdict := judge_case([args.program, *args.arguments], input_path):
            print(f"{input_path.stem}: {verdict}\ninput: {quote_bytes(input_path.read_bytes())}")
            if verdict.startswith("TLE"):
                # A slow solution times out on the first large case, whose row names other bugs.
                print("detects: brute force, or no memoization; see the `slow` rows in cases.md")
            else:
                print_documented_row(input_path.stem)
            return 1
    print(f"AC on all {len(input_paths)} cases")
    return 0


if __name__ == "__main__":
    sys.exit(main())
