#!/usr/bin/env python3
"""Runs a solution on the test cases, smallest first, and explains the first one that it fails."""

import getopt
import io
import math
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

if sys.version_info < (3, 9):  # noqa: UP036 (an older Python can run this far)
    sys.exit(f"error: Python is {sys.version.split()[0]}; expected 3.9 or later")
try:
    from local_judge.cases import Case, load_cases
    from local_judge.checker import get_verdict
    from local_judge.report import format_report
    from local_judge.runner import configure_process, run_solution
    from local_judge.text import JudgeError, quote_text
except ImportError as error:
    advice = "; run this script from its clone, or through a symbolic link"
    sys.exit(f"error: {error}{advice if error.name == 'local_judge' else ''}")

TESTS_DIRECTORY = Path(__file__).resolve().parent
DEFAULT_TIMEOUT_SECONDS = 2
USAGE = f"""usage: find_smallest_failure.py [-t SECONDS] PROGRAM [ARGUMENT...]
{__doc__}
  -t, --tle SECONDS  the timeout per case (default: {DEFAULT_TIMEOUT_SECONDS})"""


def exit_with_usage_error(cause: str) -> NoReturn:
    print(f"error: {cause}\n{USAGE}", file=sys.stderr)
    sys.exit(2)


def parse_timeout(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    exit_with_usage_error(f"the timeout is {quote_text(text)}; expected seconds greater than 0")


def parse_arguments() -> tuple[list[str], float]:
    """Returns the command and the timeout. Unlike argparse, getopt stops reading at PROGRAM."""
    try:
        options, command = getopt.getopt(sys.argv[1:], "ht:", ["help", "tle="])
    except getopt.GetoptError as error:
        exit_with_usage_error(f"option {quote_text(error.opt)} is unknown, or has no valid value")
    timeout_seconds: float = DEFAULT_TIMEOUT_SECONDS
    for option, value in options:
        if option in ("-h", "--help"):
            print(USAGE)
            sys.exit(0)
        timeout_seconds = parse_timeout(value)
    if not command:
        exit_with_usage_error("PROGRAM is missing")
    return command, timeout_seconds


def find_probe_case(case: Case, cases: list[Case]) -> Case:
    """Returns the first of `cases` with the answer of `case` and another N, or else `case`."""
    same_answer_cases = (other for other in cases if other.answer == case.answer)
    return next((other for other in same_answer_cases if len(other.piles) != len(case.piles)), case)


def judge_solution(command: list[str], timeout_seconds: float) -> int:
    """Prints the result, and returns the exit code."""
    cases = load_cases(TESTS_DIRECTORY / "cases")
    configure_process(timeout_seconds)
    for index, case in enumerate(cases):
        run = run_solution(command, case.input_path, timeout_seconds)
        verdict = get_verdict(case, run)
        if verdict == "AC":
            continue
        exits_0_on_other_case = index > 0
        if verdict == "RE" and index == 0:
            # This run distinguishes a crash at this N from a failure to start, or to print.
            probe = run_solution(command, find_probe_case(case, cases).input_path, timeout_seconds)
            exits_0_on_other_case = probe.exit_code == 0
        print(format_report(case, run, exits_0_on_other_case))
        return 1
    print(f"AC on all {len(cases)} cases")
    return 0


def main() -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # It is None if closed.
        sys.stdout.reconfigure(errors="backslashreplace")  # A report can contain any character.
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # A broken pipe exits with no traceback.
    try:
        return judge_solution(*parse_arguments())
    except (JudgeError, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        print("error: interrupted by SIGINT", file=sys.stderr)
        # A shell leaves its loop only if the signal itself terminates the command.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.raise_signal(signal.SIGINT)
        return 1


if __name__ == "__main__":
    sys.exit(main())
