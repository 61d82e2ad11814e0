"""Runs a copy of the script on a test set that each test defines."""

import os
import shutil
import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path

TESTS_DIRECTORY = Path(__file__).resolve().parents[2]
SCRIPT_NAME = "find_smallest_failure.py"
TIMEOUT_SECONDS = 60  # Fails a run that does not terminate. It is not a test of speed.
PAGE_HEADER = """# Test cases

## Wrong solutions

| Name | Bug | Group |
|---|---|---|
| `NoCheck` | Closed form: no check | `odd-*` |

## Cases

| Case | Input | Bugs |
|---|---|---|
"""
DEFAULT_BUGS = "`NoCheck`; RE: Known crash; TLE: Known slow search"
NOTATION = [
    "Notation:  S = A1 + A2, X = A3 ^ ... ^ AN and D = (S - X) / 2. Piles 1 and 2 end",
    "           with a and b stones.",
]

requires_linux = unittest.skipUnless(sys.platform == "linux", "requires Linux")


def read_page(page_name):
    return (TESTS_DIRECTORY / page_name).read_text("utf-8")


def build_python_command(source):
    return [sys.executable, "-c", f"import os, sys, time\n{source}"]


def build_failing_command(source):
    """Returns a solution that passes the default case, and runs `source` if N is not 2."""
    return build_python_command(f"if input() == '2': print(-1)\nelse: {source}")


def build_launcher(shell_command):
    return ["bash", "-c", f'{shell_command} exec "$@"', "bash"]


class ScriptTestCase(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.directory = Path(tempfile.mkdtemp()).resolve()
        self.addCleanup(shutil.rmtree, self.directory)
        shutil.copy(TESTS_DIRECTORY / SCRIPT_NAME, self.directory)
        shutil.copytree(TESTS_DIRECTORY / "local_judge", self.directory / "local_judge")
        (self.directory / "cases").mkdir()
        self.write_file("cases.md", PAGE_HEADER)
        self.add_case("base", [2, 1], -1)

    def write_file(self, name, text):
        path = self.directory / name
        path.write_bytes(text.encode())
        return path

    def add_case(self, name, piles, answer, bugs=DEFAULT_BUGS):
        self.write_file(f"cases/{name}.in", f"{len(piles)}\n{' '.join(map(str, piles))}\n")
        self.write_file(f"cases/{name}.out", f"{answer}\n")
        with (self.directory / "cases.md").open("a", encoding="utf-8") as page:
            page.write(f"| `{name}` | The description | {bugs} |\n")

    def start_script(self, *arguments, launcher=(), startup_code=None, **environment):
        """Python executes `startup_code` before the script."""
        if startup_code:
            self.write_file("sitecustomize.py", f"import os, sys\n{startup_code}")
            environment |= {"PYTHONPATH": str(self.directory), "PYTHONDONTWRITEBYTECODE": "1"}
        process = subprocess.Popen(
            [*launcher, sys.executable, SCRIPT_NAME, *arguments],
            cwd=self.directory,
            env=os.environ | {"PYTHONIOENCODING": "utf-8"} | environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        )
        self.addCleanup(process.kill)
        return process

    def run_script(self, *arguments, **options):
        """Returns the exit code, stdout and stderr."""
        process = self.start_script(*arguments, **options)
        stdout, stderr = process.communicate(timeout=TIMEOUT_SECONDS)
        return process.returncode, stdout, stderr

    def assert_accepted(self, *arguments, **options):
        case_count = len(list(self.directory.glob("cases/*.in")))
        expected = (0, f"AC on all {case_count} cases\n", "")
        self.assertEqual(self.run_script(*arguments, **options), expected)

    def capture_report(self, *arguments, **options):
        """Asserts exit code 1 and an empty stderr, and returns the lines of the report."""
        exit_code, report, stderr = self.run_script(*arguments, **options)
        self.assertEqual((exit_code, stderr[:1000]), (1, ""), report)
        return report.replace(f"cases{os.sep}", "cases/").splitlines()

    def assert_lines(self, lines, expected_text):
        self.assertEqual(lines, textwrap.dedent(expected_text).strip("\n").splitlines())

    def assert_details(self, command, expected_text):
        """Compares all of the report after its five lines of summary."""
        self.assert_lines(self.capture_report(*command)[5:], expected_text)

    def assert_error(self, message, *arguments, **options):
        self.assertEqual(self.run_script(*arguments, **options), (1, "", f"error: {message}\n"))
