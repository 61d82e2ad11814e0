"""Runs a solution on one input, with a judge's limits, and then kills all of its processes."""

import ctypes
import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Thread
from typing import IO

from .text import JudgeError, quote_text

if sys.platform != "win32":
    import resource

# With 1 GiB, an infinite recursion can time out before it overflows the stack.
MAX_STACK_BYTES = 256 << 20
MAX_OUTPUT_BYTES = 1 << 20
POLL_INTERVAL_SECONDS = 0.001
TERMINATION_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")
PR_SET_CHILD_SUBREAPER = 36


@dataclass(frozen=True)
class Run:
    exit_code: int | None  # -N after signal N, and None if the solution was killed at a limit.
    stdout: bytes
    stderr: bytes
    timeout_seconds: float


def configure_process() -> None:
    """Sets the attributes of this process that apply to its descendants."""
    if sys.platform != "win32":
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A core file would contain the stack.
        _, hard_limit = resource.getrlimit(resource.RLIMIT_STACK)
        soft_limit = hard_limit if 0 <= hard_limit < MAX_STACK_BYTES else MAX_STACK_BYTES
        with suppress(ValueError):  # macOS can reject a value within the hard limit.
            resource.setrlimit(resource.RLIMIT_STACK, (soft_limit, hard_limit))
    if sys.platform == "linux":
        # An orphaned descendant becomes a child of this process, even from another session.
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(1))


@contextmanager
def defer_signals() -> Iterator[list[int]]:
    """Records termination signals in the yielded list, and raises them after the block."""
    received_signals: list[int] = []
    previous_handlers = {
        number: signal.signal(number, lambda received, _frame: received_signals.append(received))
        for number in signal.Signals
        if number.name in TERMINATION_SIGNALS and signal.getsignal(number) != signal.SIG_IGN
    }
    try:
        yield received_signals
    finally:
        for number, handler in previous_handlers.items():
            signal.signal(number, handler)
        for received in received_signals:
            signal.raise_signal(received)


def format_start_error(program: str, error: OSError) -> str:
    cause = error.strerror
    if os.path.isdir(program):
        cause = "it is a directory"
    elif isinstance(error, PermissionError):
        cause = "it is not executable"
    elif isinstance(error, FileNotFoundError) and shutil.which(program):
        cause = "its interpreter does not exist; check its #! line, which must end with LF"
    elif isinstance(error, FileNotFoundError) and not os.path.dirname(program):
        cause = "it is not on PATH"
    return (
        f"cannot run {quote_text(program)}: {cause}; "
        "expected a command such as `python3 main.py` or `./solution`, without quotes"
    )


def start_process(command: list[str], input_path: Path) -> subprocess.Popen[bytes]:
    with input_path.open("rb") as stdin:
        try:
            return subprocess.Popen(
                command,
                bufsize=0,
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
        except OSError as error:
            raise JudgeError(format_start_error(command[0], error)) from error


def read_stream(stream: IO[bytes], buffer: bytearray) -> None:
    """Reads to EOF, and discards the middle of an output that exceeds MAX_OUTPUT_BYTES."""
    half_size = MAX_OUTPUT_BYTES // 2
    with stream:
        while chunk := stream.read(half_size):
            buffer.extend(chunk)
            del buffer[half_size:-half_size]


def list_orphans() -> list[int]:
    """Returns the children in other sessions. One in this session can be a shell's `>(tee log)`."""
    process_ids = []
    for process_directory in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # The process has exited.
            fields = (process_directory / "stat").read_bytes().rpartition(b")")[2].split()
            parent_id, session_id = int(fields[1]), int(fields[3])
            if parent_id == os.getpid() and session_id != os.getsid(0):
                process_ids.append(int(process_directory.name))
    return process_ids


def kill_process_tree(process: subprocess.Popen[bytes]) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):  # The whole group has exited.
            os.killpg(process.pid, signal.SIGKILL)
    elif process.poll() is None:
        command = ["taskkill", "/F", "/T", "/PID", str(process.pid)]
        subprocess.run(command, capture_output=True, check=False)
    process.kill()
    process.wait()
    while sys.platform == "linux" and (orphan_ids := list_orphans()):
        for orphan_id in orphan_ids:
            os.kill(orphan_id, signal.SIGKILL)
            os.waitpid(orphan_id, 0)


def run_solution(command: list[str], input_path: Path, timeout_seconds: float) -> Run:
    """Requires an earlier call to `configure_process`."""
    stdout, stderr = bytearray(), bytearray()
    with defer_signals() as received_signals:
        process = start_process(command, input_path)
        deadline = time.monotonic() + timeout_seconds
        readers = [
            Thread(target=read_stream, args=(process.stdout, stdout), daemon=True),
            Thread(target=read_stream, args=(process.stderr, stderr), daemon=True),
        ]
        try:
            for reader in readers:
                reader.start()
            while (exit_code := process.poll()) is None:
                if received_signals or time.monotonic() > deadline:
                    break
                if len(stdout) >= MAX_OUTPUT_BYTES:
                    break
                time.sleep(POLL_INTERVAL_SECONDS)
        finally:
            kill_process_tree(process)
    for reader in readers:
        reader.join(timeout=1)  # Outside Linux, a surviving descendant can keep the pipe open.
    return Run(exit_code, bytes(stdout), bytes(stderr), timeout_seconds)
