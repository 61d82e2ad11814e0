"""The limits on a solution, and the termination of its processes."""

import os
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from .fixture import TIMEOUT_SECONDS, ScriptTestCase, build_python_command, requires_linux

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


def build_launcher(shell_command):
    return ["bash", "-c", f'{shell_command} exec "$@"', "bash"]


def kill_process(process_id):
    with suppress(ProcessLookupError):
        os.kill(process_id, signal.SIGKILL)


@requires_linux
class ProcessTreeTest(ScriptTestCase):
    def wait_for_process_ids(self):
        path, deadline = self.directory / "ids", time.monotonic() + TIMEOUT_SECONDS
        while not path.exists():
            self.assertLess(time.monotonic(), deadline, "the solution did not start")
            time.sleep(0.01)
        process_ids = [int(token) for token in path.read_text().split()]
        path.unlink()
        self.assertEqual(len(process_ids), 3)
        return process_ids

    def assert_terminated(self, process_ids):
        running_ids = [number for number in process_ids if Path(f"/proc/{number}").exists()]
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

    def test_ignores_sighup_under_nohup(self):
        solution = "kill -HUP $PPID; sleep 0.2; echo -1"
        self.assert_accepted("sh", "-c", solution, launcher=["nohup"])

    def test_preserves_child_that_is_not_from_solution(self):
        self.assert_accepted("echo", "-1", launcher=build_launcher("exec > >(cat);"))


@requires_linux
class LimitTest(ScriptTestCase):
    def test_bounds_memory_and_report_for_infinite_output(self):
        # The limit is 1 GB of address space, which the script exceeds if it stores the output.
        launcher = build_launcher("ulimit -v 1000000; ulimit -f 1000;")
        for solution, verdict in {
            "yes": "OLE",
            "yes >&2": "TLE",
            "cat /dev/zero >&2": "TLE",
        }.items():
            report = self.capture_report("sh", "-c", solution, launcher=launcher)
            self.assertIn(f"base: {verdict}", report)

    def test_rejects_correct_answer_with_whitespace_over_output_limit(self):
        command = build_python_command("print(-1, ' ' * 2**20, 'x', ' ' * 2**20)")
        self.assertIn("base: OLE", self.capture_report(*command))

    def test_accepts_correct_answer_with_large_stderr(self):
        self.assert_accepted(*build_python_command("sys.stderr.write('x' * 2**23); print(-1)"))

    def test_accepts_16_mib_local_array(self):
        source = """#include <stdio.h>
        int main(void) { volatile int array[4 << 20]; array[0] = -1; printf("%d", array[0]); }"""
        self.write_file("main.c", source)
        subprocess.run(["cc", "main.c"], cwd=self.directory, check=True)
        self.assert_accepted("./a.out", launcher=build_launcher("ulimit -Ss 8192;"))

    def test_raises_stack_limit_up_to_256_mib_and_disables_core_files(self):
        for hard_limit_kib, expected_kib in {32768: 32768, 999999: 262144}.items():
            limits = f"ulimit -Ss 8192; ulimit -Hs {hard_limit_kib}; ulimit -Sc hard;"
            solution = "ulimit -s; ulimit -c"
            report = self.capture_report("sh", "-c", solution, launcher=build_launcher(limits))
            self.assertIn(rf"'{expected_kib}\n0\n'", report)

    def test_returns_verdict_as_exit_code_when_stdout_is_closed(self):
        launcher = build_launcher("exec >&-;")
        self.assertEqual(self.run_script("echo", "-1", launcher=launcher), (0, "", ""))

    def test_reports_signal_name_and_output_after_crash(self):
        for last_command, cause in {
            "kill -SEGV $$": "terminated by SIGSEGV",
            "kill -40 $$": "terminated by signal 40",
            "exit 139": "exit code 139, which a shell uses for SIGSEGV",
            "exit 3": "exit code 3",
        }.items():
            report = self.capture_report("sh", "-c", f"echo debug; {last_command}")
            self.assertIn(f"base: RE, {cause}\n", report)
            self.assertIn(r"stdout:   'debug\n'", report)
