"""Runs a solution on one input, with a judge's limits, and then kills all of its processes."""

from __future__ import annotations

import ctypes
import errno
import io
import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from threading import Thread
from typing import IO, NamedTuple

from .text import JudgeError, quote_text

if sys.platform != "win32":
    import resource

# With 1 GiB, an infinite recursion can time out before it overflows the stack.
MAX_STACK_BYTES = 256 << 20
MAX_OUTPUT_BYTES = 1 << 20
MAX_CPU_SECONDS = 1 << 30
MIN_POLL_SECONDS = 0.001
MAX_POLL_SECONDS = 0.1
STOP_SIGNAL_NAMES = ("SIGTSTP", "SIGTTIN", "SIGTTOU")
DEFERRED_SIGNAL_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGCONT", *STOP_SIGNAL_NAMES)
STOP_SIGNALS = [number for number in signal.Signals if number.name in STOP_SIGNAL_NAMES]
DEFERRED_SIGNALS = [number for number in signal.Signals if number.name in DEFERRED_SIGNAL_NAMES]
PR_SET_CHILD_SUBREAPER = 36
COMPILED_LANGUAGE_SUFFIXES = (".c", ".cc", ".cpp", ".cxx", ".cs", ".go", ".java", ".kt", ".rs")


class Run(NamedTuple):
    exit_code: int | None  # -N after signal N, and None if the solution was killed at a limit.
    stdout: bytes
    stderr: bytes
    timeout_seconds: float


def configure_process(timeout_seconds: float) -> None:
    """Sets the attributes of this process that apply to its descendants."""
    os.environ["ATCODER"] = "1"  # As on the judge, where templates then disable debug output.
    if sys.platform != "win32":
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # If it is ignored, exit codes are lost.
        signal.signal(signal.SIGXCPU, lambda *_: None)  # The CPU limit is only for descendants.
        # It ends a solution that outlives this process. Even on all CPUs, the timeout is earlier.
        cpu_seconds = min(timeout_seconds * (os.cpu_count() or 1), MAX_CPU_SECONDS)
        for limit_type, limit in {
            resource.RLIMIT_CORE: 0,  # A core file would contain the stack.
            resource.RLIMIT_STACK: MAX_STACK_BYTES,
            resource.RLIMIT_CPU: int(cpu_seconds) + 2,
        }.items():
            _, hard_limit = resource.getrlimit(limit_type)
            soft_limit = hard_limit if 0 <= hard_limit < limit else limit
            with suppress(ValueError):  # macOS can reject a stack size within the hard limit.
                resource.setrlimit(limit_type, (soft_limit, hard_limit))
    if sys.platform == "linux":
        # An orphaned descendant becomes a child of this process, even from another session.
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(1))


@contextmanager
def defer_signals() -> Iterator[list[int]]:
    """Records DEFERRED_SIGNALS in the yielded list, and raises them after the block."""
    received_signals: list[int] = []
    previous_handlers = {
        number: signal.signal(number, lambda received, _frame: received_signals.append(received))
        for number in DEFERRED_SIGNALS
        if signal.getsignal(number) != signal.SIG_IGN
    }
    try:
        yield received_signals
    finally:
        for number, handler in previous_handlers.items():
            signal.signal(number, handler)
        for received in received_signals:
            signal.raise_signal(received)


def describe_start_error(program: str, error: OSError) -> str:
    """Returns the system's message, unless a more specific cause is established."""
    path, is_not_found = shutil.which(program), isinstance(error, FileNotFoundError)
    prefix = b""
    if path and os.name == "posix" and os.path.isfile(path):  # Opening a FIFO would block.
        with suppress(OSError), open(path, "rb") as file:
            prefix = file.read(io.DEFAULT_BUFFER_SIZE)
    has_shebang = prefix.startswith(b"#!")
    advice = "expected a command such as `python3 main.py`"
    if is_not_found and has_shebang:
        return "its interpreter does not exist; check its #! line, which must end with LF"
    if program.endswith(COMPILED_LANGUAGE_SUFFIXES) and os.path.isfile(program):
        return "it is source code; compile it first, as README.md shows for C++"
    if is_not_found and path is None:
        if local_path := shutil.which(program, path=os.curdir):
            argument = quote_text(local_path)
            return f"it is not on PATH; use {argument} for the file in the working directory"
        cause = "it does not exist" if os.path.dirname(program) else "it is not on PATH"
        return f"{cause}; {advice}, without quotes"
    if path is None and os.path.dirname(program) and os.path.exists(program):
        return f"it is not an executable file; {advice}"
    if error.errno == errno.ENOEXEC and prefix and not has_shebang and b"\0" not in prefix:
        return f"it does not start with a #! line; {advice}"
    return str(error.strerror)


def start_process(command: list[str], input_path: Path) -> subprocess.Popen[bytes]:
    with input_path.open("rb") as stdin, ExitStack() as exit_stack:
        if sys.platform != "win32":
            # If the child stopped between vfork and setsid, this process could not stop or exit.
            # The solution inherits the mask, but its session has no terminal to send these signals.
            previous_mask = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
            exit_stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, previous_mask)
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
            cause = describe_start_error(command[0], error)
            raise JudgeError(f"cannot run {quote_text(command[0])}: {cause}") from error


def read_stream(stream: IO[bytes], buffer: bytearray) -> None:
    """Reads to EOF, and discards the middle of an output that exceeds MAX_OUTPUT_BYTES."""
    half_size = MAX_OUTPUT_BYTES // 2
    with stream:
        while chunk := stream.read(io.DEFAULT_BUFFER_SIZE):
            buffer.extend(chunk)
            del buffer[half_size:-half_size]


def reap_or_detect_child() -> bool:
    """Reaps at most one exited child, and returns whether this process had any child."""
    with suppress(ChildProcessError):
        os.waitpid(-1, os.WNOHANG)  # PyPy has no os.waitid.
        return True
    return False


def kill_orphan(process_id: int) -> bool:
    """Returns whether `process_id` is a child in another session, and if so kills and reaps it."""
    with suppress(OSError):  # It does not exist, or is not a child.
        if os.getsid(process_id) != os.getsid(0):  # A shell's `>(tee log)` is in this session.
            if os.waitpid(process_id, os.WNOHANG) == (0, 0):  # It is still running.
                os.kill(process_id, signal.SIGKILL)
                os.waitpid(process_id, 0)
            return True
    return False


def kill_process_tree(process: subprocess.Popen[bytes]) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):  # The whole group has exited.
            os.killpg(process.pid, signal.SIGKILL)
    elif process.poll() is None:
        command = ["taskkill", "/F", "/T", "/PID", str(process.pid)]
        subprocess.run(command, capture_output=True, check=False)
    process.kill()
    process.wait()
    while sys.platform == "linux" and reap_or_detect_child():  # Each kill can create orphans.
        if sum(kill_orphan(int(name)) for name in os.listdir("/proc") if name.isdigit()) == 0:
            break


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
                remaining_seconds = deadline - time.monotonic()
                if received_signals or remaining_seconds <= 0 or len(stdout) >= MAX_OUTPUT_BYTES:
                    break
                readers[0].join(min(remaining_seconds, MAX_POLL_SECONDS))  # Returns at EOF.
                time.sleep(MIN_POLL_SECONDS)
        finally:
            kill_process_tree(process)
    for reader in readers:
        reader.join(timeout=1)  # Outside Linux, a surviving descendant can keep the pipe open.
    if received_signals:  # This process was suspended, so the wall time is invalid.
        return run_solution(command, input_path, timeout_seconds)
    return Run(exit_code, bytes(stdout), bytes(stderr), timeout_seconds)
