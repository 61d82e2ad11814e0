"""The arguments, and the errors that prevent a verdict."""

import shutil
import sys

from .fixture import ScriptTestCase, build_python_command, requires_linux

CORRECT_COMMAND = build_python_command("print(-1)")


class ArgumentTest(ScriptTestCase):
    def test_sets_timeout_with_option(self):
        self.assert_accepted("-t", "50", *build_python_command("time.sleep(2.2); print(-1)"))
        for option in (["-t", "0.1"], ["-t0.1"], ["--tle=0.1", "--"]):
            report = self.capture_report(*option, *build_python_command("time.sleep(50)"))
            self.assertIn("TLE, no exit within 0.1 s", report)

    def test_passes_arguments_of_solution_unchanged(self):
        arguments = ["--", "-t", "x", "--help", "-h", "--", "", "a b", "--t"]
        self.write_file("main.py", f"import sys; assert sys.argv[1:] == {arguments}; print(-1)")
        self.assert_accepted("-t", "50", sys.executable, "main.py", *arguments)

    def test_prints_usage_for_help_option(self):
        exit_code, stdout, stderr = self.run_script("--help")
        self.assertEqual((exit_code, stderr), (0, ""))
        self.assertIn("-t SECONDS", stdout)

    def test_rejects_invalid_arguments(self):
        timeouts = ["0", "-1", "nan", "inf", "x", "\x1b" * 999]
        invalid_options = [["-t", timeout] for timeout in timeouts] + [["--" + "x" * 999]]
        for arguments in [[], ["-t"], *([*option, "true"] for option in invalid_options)]:
            exit_code, stdout, stderr = self.run_script(*arguments)
            self.assertEqual((exit_code, stdout), (2, ""), arguments)
            self.assertRegex(stderr, r"\Aerror: [ -~]{1,130}\nusage: ")

    @requires_linux
    def test_names_cause_and_correct_form_when_program_cannot_start(self):
        self.write_file("main.py", "print(-1)\n")
        self.write_file("no-shebang.py", "print(-1)\n").chmod(0o755)
        self.write_file("crlf.py", "#!/bin/sh\r\n").chmod(0o755)
        for program, cause in {
            "main.py": "not on PATH",
            "python3 main.py": "not on PATH",
            "./main.py": "not executable",
            "./missing": "No such file",
            "./cases": "directory",
            "./no-shebang.py": "format error",
            "./crlf.py": "#! line",
        }.items():
            self.assert_error(f"'{program}': .*{cause}.*`python3 main.py`", program)


class TestSetTest(ScriptTestCase):
    def test_rejects_copy_outside_clone(self):
        for name in ("local_judge", "cases"):
            shutil.rmtree(self.directory / name)
        self.assert_error("from its clone", *CORRECT_COMMAND)

    def test_rejects_empty_test_set(self):
        shutil.rmtree(self.directory / "cases")
        self.assert_error("contains no case", *CORRECT_COMMAND)

    def test_rejects_unpaired_file(self):
        for name in ("extra.in", "extra.out"):
            self.add_case("extra", [1, 2], -1)
            (self.directory / "cases" / name).unlink()
            self.assert_error(f"'{name}' is missing", *CORRECT_COMMAND)

    def test_rejects_invalid_file(self):
        for name, text, cause in [
            ("extra.in", "2\n1e3 1\n", "contains '1e3'"),
            ("extra.in", "2\n1 " + "9" * 5000, r"contains '9+\.\.\.9+'"),
            ("extra.in", "", "is not N >= 2"),
            ("extra.in", "3\n5 3\n", "is not N >= 2"),
            ("extra.in", "2\n0 2\n", "is not N >= 2"),
            ("extra.out", "1e3\n", "contains '1e3'"),
            ("extra.out", "", "is neither -1 nor"),
            ("extra.out", "2\n", "is neither -1 nor"),
        ]:
            self.add_case("extra", [5, 3], 1)
            self.write_file(f"cases/{name}", text)
            self.assert_error(f"'{name}' {cause}", *CORRECT_COMMAND)

    def test_rejects_expected_answer_that_solution_refutes(self):
        for answer in (-1, 1):
            self.add_case("extra", [2, 1, 3], answer)
            command = build_python_command("print(-1 if input() == '2' else 0)")
            self.assert_error(f"'extra.out' is {answer}, but a transfer of 0 wins", *command)

    def test_accepts_bom_and_crlf_in_expected_output(self):
        self.write_file("cases/base.out", "\ufeff-1\r\n")
        self.assert_accepted(*CORRECT_COMMAND)

    def test_rejects_missing_or_invalid_table(self):
        self.add_case("extra", [1, 2], -1, bugs="a | b")
        self.assert_error("cases.md has 4 cells", *CORRECT_COMMAND)
        self.write_file("cases.md", "## Wrong solutions\n\n## Cases\n|a|\n|-|\n|a|b|c|\n")
        self.assert_error("cases.md has no table under 'Wrong solutions'", *CORRECT_COMMAND)
        (self.directory / "cases.md").unlink()
        self.assert_error("cases.md", *CORRECT_COMMAND)
