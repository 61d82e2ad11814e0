#!/usr/bin/env python3
"""Compares the submission with two baselines, all built as on the judge.

Exits 1 if a ratio exceeds its limit. See README.md for the requirements and the method.
"""

from __future__ import annotations

import random
import re
import shutil
import statistics
import subprocess
import sys
import time
from functools import reduce
from operator import xor
from pathlib import Path

PROJECT_ROOT = Path(__file__).resolve().parents[2]
BUILD_DIRECTORY = PROJECT_ROOT / "target/judge"
PILE_RANGE = range(10**11, 10**12)
RANDOM_SEED = 172


def run_command(
    *command: str | Path, stdin: Path = Path("/dev/null")
) -> subprocess.CompletedProcess[str]:
    with stdin.open() as file:
        result = subprocess.run(command, stdin=file, capture_output=True, text=True, check=False)
    if result.returncode:
        sys.exit(f"error: {command[0]} exited with code {result.returncode}\n{result.stderr}")
    return result


def build_binary(name: str, source_path: str) -> Path:
    run_command(PROJECT_ROOT / "tests/judge-build", name, PROJECT_ROOT / source_path)
    return BUILD_DIRECTORY / "release" / name


def generate_solvable_input(pile_count: int) -> Path:
    """Writes a seeded random game, whose last pile is chosen so that some transfer wins."""
    rng = random.Random(RANDOM_SEED)
    middle_piles = rng.choices(PILE_RANGE, k=pile_count - 4)
    middle_xor, last_pile = reduce(xor, middle_piles), 0
    while last_pile not in PILE_RANGE:
        a1, a2, a3 = rng.choices(PILE_RANGE, k=3)
        a = rng.randint(1, a1)
        last_pile = a ^ (a1 + a2 - a) ^ a3 ^ middle_xor
    piles = [a1, a2, a3, *middle_piles, last_pile]
    input_path = BUILD_DIRECTORY / f"{pile_count}.in"
    input_path.write_text(f"{pile_count}\n{' '.join(map(str, piles))}\n")
    return input_path


def measure_seconds(binary: Path, input_path: Path) -> float:
    """Returns the wall time of one run. It captures no output, because pipes would add to it."""
    with input_path.open() as file:
        start_time = time.perf_counter()
        subprocess.run([binary], stdin=file, stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - start_time


def measure_median_microseconds(
    binaries: list[Path], input_path: Path, run_count: int
) -> list[float]:
    """Returns each binary's median wall time. They alternate, so that load affects all equally."""
    rounds = [
        [measure_seconds(binary, input_path) for binary in binaries] for _ in range(run_count)
    ]
    return [statistics.median(samples) * 1e6 for samples in zip(*rounds)]


def count_instructions(binary: Path, input_path: Path) -> int:
    profile_path = BUILD_DIRECTORY / f"callgrind.{binary.name}"
    options = ["--tool=callgrind", f"--callgrind-out-file={profile_path}"]
    log = run_command("valgrind", *options, binary, stdin=input_path).stderr
    if match := re.search(r"Collected : (\d+)", log):
        return int(match[1])
    sys.exit(f"error: valgrind printed no instruction count for {binary}")


def measure_peak_rss_bytes(binary: Path, input_path: Path) -> int:
    return 1024 * int(run_command("time", "--format=%M", binary, stdin=input_path).stderr)


def check_ratio(label: str, value: float, baseline: float, *, limit: float) -> bool:
    """Prints `value / baseline`, and returns whether it is at most `limit`."""
    ratio = value / baseline
    is_within_limit = ratio <= limit
    status = "ok" if is_within_limit else "FAILED"
    print(f"{label}: {value:,.0f} / {baseline:,.0f} = {ratio:.2f} (limit {limit}): {status}")
    return is_within_limit


def main() -> int:
    for tool in ("valgrind", "time"):
        if not shutil.which(tool):
            sys.exit(f"error: {tool} is not on PATH")
    submission = build_binary("unfair-nim", "src/main.rs")
    empty = build_binary("empty", "tests/bench/empty.rs")
    unvalidated = build_binary("unvalidated", "tests/bench/unvalidated.rs")
    input_paths = [generate_solvable_input(pile_count) for pile_count in (300, 10**5, 10**6)]
    for input_path in input_paths:
        answer = run_command(submission, stdin=input_path).stdout
        expected = run_command(unvalidated, stdin=input_path).stdout
        if answer == "-1\n" or answer != expected:
            sys.exit(
                f"error: {input_path}: the submission prints {answer!r} and the baseline "
                f"{expected!r}; expected the same non-negative answer"
            )

    small_input, medium_input, large_input = input_paths
    startup_instructions = count_instructions(empty, small_input)
    results = [
        check_ratio(
            "microseconds at N = 300, submission / empty",
            *measure_median_microseconds([submission, empty], small_input, run_count=4000),
            limit=1.10,
        ),
        check_ratio(
            "instructions after startup at N = 300, submission / unvalidated",
            count_instructions(submission, small_input) - startup_instructions,
            count_instructions(unvalidated, small_input) - startup_instructions,
            limit=1.0,
        ),
        check_ratio(
            "microseconds at N = 10^6, submission / unvalidated",
            *measure_median_microseconds([submission, unvalidated], large_input, run_count=100),
            limit=1.15,
        ),
        check_ratio(
            "instructions of the submission, N = 10^6 / N = 10^5",
            count_instructions(submission, large_input),
            count_instructions(submission, medium_input),
            limit=10.5,
        ),
        check_ratio(
            "bytes at N = 10^6, peak RSS / input size",
            measure_peak_rss_bytes(submission, large_input),
            large_input.stat().st_size,
            limit=2.5,
        ),
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
