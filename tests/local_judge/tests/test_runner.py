"""The environment and limits of a solution, and the termination of its processes."""

import os
import signal
import subprocess
import sys
import time
import unittest
from contextlib import suppress
from pathlib import Path
from unittest import mock

from .. import runner
from .fixture import (
    TIMEOUT_SECONDS,
    ScriptTestCase,
    build_launcher,
    build_python_command,
    requires_linux,
)

# Starts a child, and a grandchild in another session, and waits until all three IDs are written.
PROCESS_TREE = """
exec 2>/dev/null
sleep 600 & child_id=$!
setsid sh -c 'sleep 600 & echo $! >grandchild; wait' &
until [ -s grandchild ]; do sleep 0.01; done
echo $$ $child_id $(cat grandchild) >ids.tmp
rm grandchild
mv ids.tmp ids
"""
# The kernel discards SIGTSTP in an orphaned process group, so the script gets its own group.
JOB_LAUNCHER = [
    "env",
    "--default-signal",
    *build_python_command("os.setpgrp(); os.execv(sys.argv[1], sys.argv[1:])"),
]


def kill_process(process_id):
    with suppress(ProcessLookupError):
        os.kill(process_id, signal.SIGKILL)


def read_process_state(process_id):
    """Returns the state's letter, such as T for stopped. A reaped process counts as a zombie, Z."""
    with suppress(OSError):
        return Path(f"/proc/{process_id}/stat").read_text().rpartition(")")[2].split()[0]
    return "Z"


class FakeClock:
    """Replaces the `time` module. Each sleep advances it by 0.25 seconds, and takes no time."""

    seconds = 100

    def monotonic(self):
        return self.seconds

    def sleep(self, _seconds):
        self.seconds += 0.25


class EnvironmentTest(ScriptTestCase):
    def test_sets_atcoder_variable_and_preserves_others(self):
        source = "assert (os.getenv('ATCODER'), os.getenv('OTHER')) == ('1', 'x'); print(-1)"
        for environment in ({}, {"ATCODER": "0"}):
            self.assert_accepted(*build_python_command(source), OTHER="x", **environment)

    @requires_linux
    def test_blocks_only_stop_signals_in_solution(self):
        mask = sum(1 << (number - 1) for number in (signal.SIGTSTP, signal.SIGTTIN, signal.SIGTTOU))
        report = self.capture_report("grep", "SigBlk", "/proc/self/status")
        self.assertEqual(report[3], rf"stdout:   'SigBlk:\t{mask:016x}\n'")


class TimeoutTest(ScriptTestCase):
    def test_kills_solution_exactly_at_timeout(self):
        command = build_python_command("time.sleep(50)")
        with mock.patch.object(runner, "time", FakeClock()) as clock:
            run = runner.run_solution(command, self.directory / "cases/base.in", 1.5)
        self.assertEqual((run.exit_code, clock.seconds), (None, 101.5))


@requires_linux
class ProcessTreeTest(ScriptTestCase):
    def wait_until(self, predicate):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not predicate():
            self.assertLess(time.monotonic(), deadline, "the predicate is still false")
            time.sleep(0.01)

    def wait_for_process_ids(self):
        path = self.directory / "ids"
        self.wait_until(path.exists)
        process_ids = [int(token) for token in path.read_text().split()]
        path.unlink()
        self.assertEqual(len(process_ids), 3)
        return process_ids

    def assert_terminated(self, process_ids):
        running_ids = [
            process_id for process_id in process_ids if Path(f"/proc/{process_id}").exists()
        ]
        for process_id in running_ids:
            kill_process(process_id)
        self.assertEqual(running_ids, [])

    def test_kills_descendants_after_each_verdict(self):
        for verdict, last_command in {
            "TLE": "wait",
            "AC": "echo -1",
            "WA": "echo 0",
            "RE": "exit 3",
            "OLE": "yes",
        }.items():
            _, stdout, _ = self.run_script("sh", "-c", PROCESS_TREE + last_command)
            self.assert_terminated(self.wait_for_process_ids())
            self.assertIn(verdict, stdout)

    def test_kills_descendants_after_each_signal(self):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
            with self.subTest(signal=number.name):
                # A background job or `nohup` would make the script inherit an ignored signal.
                launcher = ["env", "--default-signal"]
                arguments = ["-t", "600", "sh", "-c", PROCESS_TREE + "wait"]
                process = self.start_script(*arguments, launcher=launcher)
                process_ids = self.wait_for_process_ids()
                process.send_signal(number)
                output = process.communicate(timeout=TIMEOUT_SECONDS)
                self.assert_terminated(process_ids)
                stderr = "error: interrupted by SIGINT\n" if number == signal.SIGINT else ""
                self.assertEqual((process.returncode, *output), (-number, "", stderr))

    def test_repeats_case_after_suspension(self):
        solution = f"if [ -e started ]; then echo -1; exit; fi; touch started; {PROCESS_TREE} wait"
        for number in (signal.SIGTSTP, signal.SIGSTOP):
            process = self.start_script("-t", "600", "sh", "-c", solution, launcher=JOB_LAUNCHER)
            process_ids = self.wait_for_process_ids()
            process.send_signal(number)
            self.wait_until(lambda script=process: read_process_state(script.pid) == "T")
            if number == signal.SIGTSTP:
                self.assert_terminated(process_ids)
            process.send_signal(signal.SIGCONT)
            output = process.communicate(timeout=TIMEOUT_SECONDS)
            self.assertEqual(output, ("AC on all 1 cases\n", ""))
            (self.directory / "started").unlink()

    def test_stops_on_each_terminal_signal_while_cases_pass(self):
        # A signal rarely arrives between a child's vfork and setsid, so this sends many.
        for index in range(300):
            self.add_case(f"game-{index}", [2, 1], -1)
        self.add_case("blocks-until-sigterm", [3, 3, 3], -1)
        solution = ": >started; read n; [ $n = 2 ] || sleep 600; echo -1"
        for stop_signal in (signal.SIGTSTP, signal.SIGTTIN, signal.SIGTTOU):
            process = self.start_script("-t", "600", "sh", "-c", solution, launcher=JOB_LAUNCHER)
            self.wait_until((self.directory / "started").exists)
            for index in range(200):
                time.sleep(index / 100_000)
                os.killpg(process.pid, stop_signal)
                self.wait_until(lambda script=process: read_process_state(script.pid) == "T")
                os.killpg(process.pid, signal.SIGCONT)
            process.terminate()
            self.assertEqual(process.communicate(timeout=TIMEOUT_SECONDS), ("", ""))
            (self.directory / "started").unlink()

    def test_ends_infinite_loops_after_sigkill_on_script(self):
        solution = """
            loop() { while :; do :; done; }
            loop & first_id=$!
            setsid sh -c 'while :; do :; done' &
            echo $$ $first_id $! >ids
            kill -KILL $PPID
            loop
        """
        self.run_script("sh", "-c", solution, startup_code="os.cpu_count = lambda: 1")
        process_ids = self.wait_for_process_ids()
        for process_id in process_ids:
            self.addCleanup(kill_process, process_id)
        self.wait_until(lambda: set(map(read_process_state, process_ids)) == {"Z"})

    def test_does_not_list_processes_when_solution_leaves_no_descendant(self):
        hook = "lambda _, arguments: '/proc' in map(str, arguments) and os._exit(9)"
        self.assert_accepted("echo", "-1", startup_code=f"sys.addaudithook({hook})")

    def test_kills_descendant_that_is_listed_before_its_parent(self):
        # This order occurs after process IDs wrap around.
        startup_code = "listdir = os.listdir; os.listdir = lambda path: listdir(path)[::-1]"
        self.assert_accepted("sh", "-c", PROCESS_TREE + "echo -1", startup_code=startup_code)
        self.assert_terminated(self.wait_for_process_ids())

    def test_kills_descendants_without_waitid_as_on_pypy(self):
        startup_code = "for name in ('waitid', 'P_ALL', 'P_PID'): vars(os).pop(name, None)"
        self.assert_accepted("sh", "-c", PROCESS_TREE + "echo -1", startup_code=startup_code)
        self.assert_terminated(self.wait_for_process_ids())

    def test_reports_exit_code_when_sigchld_is_ignored(self):
        launcher = build_launcher("trap '' CHLD;")
        report = self.capture_report("sh", "-c", "echo -1; exit 3", launcher=launcher)
        self.assertEqual(report[0], "base: RE, exit code 3")

    @unittest.skipIf(sys.implementation.name == "pypy", "PyPy reports SIG_DFL for SIGHUP")
    def test_ignores_sighup_under_nohup(self):
        solution = "kill -HUP $PPID; sleep 0.2; echo -1"
        self.assert_accepted("sh", "-c", solution, launcher=["nohup"])

    def test_preserves_processes_that_are_not_from_solution(self):
        with subprocess.Popen(["cat"], stdin=subprocess.PIPE, start_new_session=True) as unrelated:
            self.assert_accepted("echo", "-1", launcher=build_launcher("exec > >(cat);"))
        self.assertEqual(unrelated.returncode, 0)

    def test_repeats_run_only_after_re_on_first_case(self):
        self.add_case("game", [1, 1, 1], -1)
        for solution, expected_count in {
            "echo 0": 1,
            "exit 1": 2,
            "read n; echo -1; [ $n = 2 ]": 2,
        }.items():
            log_path = self.write_file("runs", "")
            self.capture_report("sh", "-c", f"echo >>runs; {solution}")
            self.assertEqual(log_path.read_text(), "\n" * expected_count, solution)

    def test_waits_for_output_after_solution_exits(self):
        startup_code = (
            "import threading, time; run = threading.Thread.run\n"
            "threading.Thread.run = lambda thread: (time.sleep(0.2), run(thread))"
        )
        self.assert_accepted("echo", "-1", startup_code=startup_code)


@requires_linux
class LimitTest(ScriptTestCase):
    def assert_failure_after_output(self, output, last_command, verdict):
        report = self.capture_report("sh", "-c", f"echo {output}; {last_command}")
        self.assertEqual((report[0], report[3]), (f"base: {verdict}", rf"stdout:   '{output}\n'"))

    def test_bounds_memory_and_report_for_infinite_output(self):
        # The limit is 1 GB of address space, which the script exceeds if it stores the output.
        launcher = build_launcher("ulimit -v 1000000; ulimit -f 1000;")
        for solution, verdict in {
            "yes": "OLE, 1 MiB or more on stdout",
            "yes >&2": "TLE, no exit within 2 s",
            "cat /dev/zero >&2": "TLE, no exit within 2 s",
        }.items():
            report = self.capture_report("sh", "-c", solution, launcher=launcher)
            self.assertEqual(report[0], f"base: {verdict}")
            self.assertLessEqual(len(report), 24)

    def test_rejects_correct_answer_from_1_mib_of_output(self):
        self.assert_accepted(*build_python_command("print('-1'.ljust(2**20 - 2))"))
        report = self.capture_report(*build_python_command("print('-1'.ljust(2**20 - 1))"))
        self.assertEqual(report[0], "base: OLE, 1 MiB or more on stdout")

    def test_kills_solution_at_output_limit_before_timeout(self):
        command = ["sh", "-c", "head -c 1048576 /dev/zero; sleep 600"]
        report = self.capture_report("-t", "600", *command)
        self.assertEqual(report[0], "base: OLE, 1 MiB or more on stdout")

    def test_accepts_correct_answer_with_large_stderr(self):
        self.assert_accepted(*build_python_command("sys.stderr.write('x' * 2**23); print(-1)"))

    def test_sets_cpu_limit_above_timeout_times_cpu_count(self):
        command = ["-t", "30.1", "sh", "-c", "ulimit -St"]
        for cpu_count, expected_seconds in {8: 242, None: 32}.items():
            startup_code = f"os.cpu_count = lambda: {cpu_count}"
            report = self.capture_report(*command, startup_code=startup_code)
            self.assertEqual(report[3], rf"stdout:   '{expected_seconds}\n'")

    def test_preserves_hard_cpu_limit_so_that_solution_can_raise_soft_limit(self):
        # Only root can raise a hard limit, so `ulimit -t` alone would not detect a lower one.
        solution = 'sleep 0.1; [ "$(ulimit -Ht)" = 9999 ] && ulimit -t 9000 && echo -1'
        self.assert_accepted("bash", "-c", solution, launcher=build_launcher("ulimit -t 9999;"))

    def test_survives_own_cpu_limit(self):
        self.assert_accepted("sh", "-c", "kill -XCPU $PPID; echo -1")

    def test_raises_stack_limit_up_to_256_mib_and_disables_core_files(self):
        for hard_limit_kib, expected_kib in {32768: 32768, 999999: 262144}.items():
            if subprocess.call(["bash", "-c", f"ulimit -s {hard_limit_kib} 2> /dev/null"]) != 0:
                self.skipTest(f"the stack limit test requires a hard limit of {hard_limit_kib} KiB")
            limits = f"ulimit -Ss 8192; ulimit -Hs {hard_limit_kib}; ulimit -Sc hard;"
            solution = "ulimit -s; ulimit -c"
            report = self.capture_report("sh", "-c", solution, launcher=build_launcher(limits))
            self.assertEqual(report[3], rf"stdout:   '{expected_kib}\n0\n'")

    def test_returns_verdict_as_exit_code_when_stdout_is_closed(self):
        launcher = build_launcher("exec >&-;")
        self.assertEqual(self.run_script("echo", "-1", launcher=launcher), (0, "", ""))

    def test_exits_silently_after_broken_pipe(self):
        solution = "until [ -e closed ]; do sleep 0.01; done"
        process = self.start_script("-t", "50", "sh", "-c", solution)
        process.stdout.close()
        self.write_file("closed", "")
        _, stderr = process.communicate(timeout=TIMEOUT_SECONDS)
        self.assertEqual((process.returncode, stderr), (-signal.SIGPIPE, ""))

    def test_rejects_correct_answer_before_signal_or_timeout(self):
        for last_command, verdict in {
            "kill -ABRT $$": "RE, terminated by SIGABRT",
            "sleep 600": "TLE, no exit within 2 s",
            "exec >&- 2>&-; sleep 600": "TLE, no exit within 2 s",
        }.items():
            self.assert_failure_after_output("-1", last_command, verdict)

    def test_reports_signal_name_and_output_after_crash(self):
        for last_command, cause in {
            "kill -SEGV $$": "terminated by SIGSEGV",
            "exec env --default-signal sh -c 'kill -HUP $$'": "terminated by SIGHUP",
            "kill -40 $$": "terminated by signal 40",
            "exit 128": "exit code 128",
            "exit 129": "exit code 129, which a shell uses for SIGHUP",
            "exit 139": "exit code 139, which a shell uses for SIGSEGV",
            "exit 255": "exit code 255",
        }.items():
            self.assert_failure_after_output("debug", last_command, f"RE, {cause}")
