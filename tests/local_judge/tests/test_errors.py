"""The arguments, and the errors that prevent a verdict."""

import os
import shutil
import sys
from pathlib import Path

from .fixture import (
    ScriptTestCase,
    build_failing_command,
    build_launcher,
    build_python_command,
    requires_linux,
)

CORRECT_COMMAND = build_python_command("print(-1)")
USAGE = """usage: find_smallest_failure.py [-t SECONDS] PROGRAM [ARGUMENT...]
Runs a solution on the test cases, smallest first, and explains the first one that it fails.
  -t, --tle SECONDS  the timeout per case (default: 2)
"""


class ArgumentTest(ScriptTestCase):
    def test_sets_timeout_with_option(self):
        self.assert_accepted("-t", "50", *build_python_command("time.sleep(2.2); print(-1)"))
        self.assert_accepted("-t", "1e308", *CORRECT_COMMAND)
        for option in (["-t", "0.1"], ["-t0.1"], ["--tle=0.1", "--"]):
            report = self.capture_report(*option, *build_python_command("time.sleep(50)"))
            self.assertEqual(report[0], "base: TLE, no exit within 0.1 s")

    def test_passes_arguments_of_solution_unchanged(self):
        arguments = ["--", "-t", "x", "--help", "-h", "--", "", "a b", "--t"]
        self.write_file("main.py", f"import sys; assert sys.argv[1:] == {arguments}; print(-1)")
        self.assert_accepted("-t", "50", sys.executable, "main.py", *arguments)

    def test_prints_usage_for_help_option(self):
        for option in ("-h", "--help"):
            self.assertEqual(self.run_script(option), (0, USAGE, ""))

    def test_rejects_invalid_arguments(self):
        long_option = f"{'x' * 32}...{'x' * 32}"
        for arguments, cause in [
            ([], "PROGRAM is missing"),
            (["-t"], "option 't' is unknown, or has no valid value"),
            (["--" + "x" * 999], f"option '{long_option}' is unknown, or has no valid value"),
            *(
                (["-t", text, "true"], f"the timeout is {text!r}; expected seconds greater than 0")
                for text in ("0", "-1", "nan", "inf", "x" * 68, "\x1b")
            ),
        ]:
            self.assertEqual(self.run_script(*arguments), (2, "", f"error: {cause}\n{USAGE}"))


@requires_linux
class StartErrorTest(ScriptTestCase):
    def test_gives_advice_only_for_established_cause(self):
        self.write_file("main.py", "print(-1)\n")
        self.write_file("no-shebang.py", "print(-1)\n").chmod(0o755)
        self.write_file("bom.py", "\ufeff#!/bin/sh\n").chmod(0o755)
        self.write_file("main.cpp", "int main() {}\n")
        self.write_file("executable.rs", "fn main() {}\n").chmod(0o755)
        self.write_file("other-system", "\xcf\0").chmod(0o755)
        self.write_file("empty-shebang", "#!\n").chmod(0o755)
        shutil.copy("/bin/true", self.directory / "a.out")
        self.write_file("crlf.py", "#!/bin/sh\r\n").chmod(0o755)
        self.write_file("nested.py", "#!./main.py\n").chmod(0o755)
        no_loader = Path("/bin/true").read_bytes().replace(b"/ld-", b"/no-")
        self.write_file("no-loader", "").chmod(0o755)
        (self.directory / "no-loader").write_bytes(no_loader)
        advice = "expected a command such as `python3 main.py`"
        compile_advice = "it is source code; compile it first, as README.md shows for C++"
        for program, cause in {
            "a.out": "it is not on PATH; use './a.out' for the file in the working directory",
            "main.cpp": compile_advice,
            "./main.cpp": compile_advice,
            "executable.rs": compile_advice,
            "./executable.rs": compile_advice,
            "./missing.cpp": f"it does not exist; {advice}, without quotes",
            "main.py": f"it is not on PATH; {advice}, without quotes",
            "cases": f"it is not on PATH; {advice}, without quotes",
            "python3 ./main.py": f"it does not exist; {advice}, without quotes",
            "./main.py": f"it is not an executable file; {advice}",
            "./cases": f"it is not an executable file; {advice}",
            "./crlf.py": "its interpreter does not exist; check its #! line, which must end with LF",
            "./no-shebang.py": f"it does not start with a #! line; {advice}",
            "./bom.py": f"it does not start with a #! line; {advice}",
            "./other-system": "Exec format error",
            "./empty-shebang": "Exec format error",
            "./nested.py": "Permission denied",
            "./no-loader": "No such file or directory",
            "./main.py/x": "Not a directory",
        }.items():
            self.assert_error(f"cannot run '{program}': {cause}", program, PATH="/usr/bin")
        self.assert_error("cannot run 'main.py': Permission denied", "main.py", PATH=".")

    def test_rejects_fifo_without_blocking(self):
        os.mkfifo(self.directory / "fifo", 0o755)
        self.assert_error("cannot run './fifo': Permission denied", "./fifo")

    def test_rejects_file_larger_than_memory_limit(self):
        path = self.write_file("sparse", "")
        path.chmod(0o755)
        os.truncate(path, 2 << 30)
        launcher = build_launcher("ulimit -v 1000000;")
        self.assert_error("cannot run './sparse': Exec format error", "./sparse", launcher=launcher)

    def test_rejects_unreadable_script_without_shebang(self):
        self.write_file("main.py", "print(-1)\n").chmod(0o111)
        # Root can read any file, unless it drops its capabilities.
        launcher = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.getuid() == 0 else []
        if launcher and not shutil.which("setpriv"):
            self.skipTest("the unreadable script test requires setpriv for root")
        message = "cannot run './main.py': Exec format error"
        self.assert_error(message, "./main.py", launcher=launcher)


class InstallationTest(ScriptTestCase):
    def test_rejects_copy_outside_clone(self):
        shutil.rmtree(self.directory / "local_judge")
        advice = "run this script from its clone, or through a symbolic link"
        self.assert_error(f"No module named 'local_judge'; {advice}", *CORRECT_COMMAND)

    def test_gives_no_advice_for_missing_standard_module(self):
        message = "import of _ctypes halted; None in sys.modules"
        self.assert_error(message, "true", startup_code="sys.modules['_ctypes'] = None")

    def test_rejects_python_before_3_9(self):
        startup_code = "sys.version_info, sys.version = (3, 8, 18), '3.8.18 (default)'"
        message = "Python is 3.8.18; expected 3.9 or later"
        self.assert_error(message, "true", startup_code=startup_code)


class TestSetTest(ScriptTestCase):
    def test_rejects_empty_test_set(self):
        shutil.rmtree(self.directory / "cases")
        exit_code, stdout, stderr = self.run_script(*CORRECT_COMMAND)
        self.assertEqual((exit_code, stdout), (1, ""))
        self.assertRegex(stderr, r"\Aerror: '.*cases' contains no case\n\Z")

    def test_rejects_unpaired_file(self):
        for name in ("extra.in", "extra.out"):
            self.add_case("extra", [1, 2], -1)
            (self.directory / "cases" / name).unlink()
            message = f"'{name}' is missing; a case needs a .in and a .out file"
            self.assert_error(message, *CORRECT_COMMAND)

    def test_rejects_unparsable_file(self):
        for name, expected, texts in [
            ("extra.in", "N, then at least 2 piles", ["", "1 5", "2 1e3 1", "2 1 " + "9" * 20]),
            ("extra.out", "a transfer or -1", ["", "1e3", "1 1", "-2", "\uff11"]),
        ]:
            for text in texts:
                self.add_case("extra", [5, 3], 1)
                self.write_file(f"cases/{name}", text)
                self.assert_error(f"'{name}' is '{text}'; expected {expected}", *CORRECT_COMMAND)

    def test_rejects_expected_answer_that_solution_refutes(self):
        for answer in (-1, 1):
            self.add_case("extra", [2, 1, 3], answer)
            message = f"'extra.out' is {answer}, but a transfer of 0 wins"
            self.assert_error(message, *build_failing_command("print(0)"))

    def test_accepts_bom_and_crlf_in_expected_output(self):
        self.write_file("cases/base.out", "\ufeff-1\r\n")
        self.assert_accepted(*CORRECT_COMMAND)
