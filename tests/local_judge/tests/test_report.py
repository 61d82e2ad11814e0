"""The facts and hints in a report."""

import re
import sys

from ..cases import load_cases, load_rows
from ..report import format_report
from ..runner import Run
from .fixture import TESTS_DIRECTORY, ScriptTestCase, build_python_command

ALGORITHM_HINT = "(?i)known bugs|no check|a row's|integer widths|brute force"
LARGE_PILES = [2**33 + 1, 1, 1, 1]


def build_failing_command(source):
    """Returns a solution that passes the default case, and runs `source` if N is not 2."""
    return build_python_command(f"if input() == '2': print(-1)\nelse: {source}")


class ReportTestCase(ScriptTestCase):
    def assert_contains(self, report, *phrases):
        """Ignores line breaks and padding."""
        for phrase in phrases:
            self.assertIn(phrase, " ".join(report.split()))


class FactTest(ReportTestCase):
    def test_reports_first_failure_by_total_stones_then_by_name(self):
        for name, piles in {"a": [9, 9, 1], "b": [1, 1, 9], "c": [5, 5, 1]}.items():
            self.add_case(name, piles, -1)
        report = self.capture_report(*build_failing_command("print(0)"))
        self.assertRegex(report, r"\Ab: WA\nfile: +cases.b\.in\ninput: +'3\\n1 1 9\\n'\n")

    def test_explains_each_kind_of_wrong_integer(self):
        self.add_case("game", [12, 4, 14], 1)
        for output, phrases in {
            "12": ["out of range: expected 0 to A1 - 1 = 11", "output 12 1100"],
            "-2": ["out of range", "output -2 -10"],
            "9" * 5000: ["out of range"],
            "0": ["a ^ b differs from X at bits 1, 2.", "your a ^ b 8 1000"],
            "2": ["a ^ b differs from X at bit 1.", "A2 + output 6 110"],
            "3": ["not minimal: 1 also wins", "at bit 1.", "output 9 1001", "expected 11 1011"],
            "-1": ["-1, but a transfer of 1 wins", "expected 11 1011", "expected 5 101"],
        }.items():
            report = self.capture_report(*build_failing_command(f"print('{output}')"))
            self.assert_contains(report, "A1 12 1100", "A2 16 10000", "AN 14 1110", *phrases)

    def test_summarizes_many_differing_bits(self):
        self.add_case("game", [2**40 - 1, 1, 2], -1)
        report = self.capture_report(*build_failing_command("print(0)"))
        self.assert_contains(report, "differs from X at 38 bits, from bit 2 to bit 39.")

    def test_accepts_whitespace_around_answer(self):
        self.assert_accepted(*build_python_command(r"os.write(1, b' -1 \r\n\n')"))

    def test_shows_stderr_of_failing_case_only(self):
        self.add_case("game", [1, 1, 1], -1)
        command = build_python_command("print('N is', input(), file=sys.stderr); print(-1)")
        self.assert_accepted(*command)
        self.add_case("last", [5, 3, 1, 1], 1)
        self.assertEqual(re.findall(".*N is.*", self.capture_report(*command)), ["stderr: N is 4"])

    def test_keeps_first_and_last_line_of_long_stderr(self):
        source = r"sys.stderr.write('first\n' + 'debug\n' * 10**6); raise KeyError('x' * 999)"
        report = self.capture_report(*build_python_command(source))
        self.assert_contains(report, "stderr: first", "stderr: ...", "stderr: KeyError: 'xxx")

    def test_escapes_output_for_any_encoding(self):
        source = r"for descriptor in (1, 2): os.write(descriptor, b'\xff\x1b[2J')"
        for encoding in ("cp932", "ascii"):
            report = self.capture_report(*build_python_command(source), PYTHONIOENCODING=encoding)
            self.assertIn("base: WA", report)
            self.assertEqual(report.count(r"\ufffd\x1b[2J"), 2, report)


class HintTest(ReportTestCase):
    def test_prints_bugs_of_row_for_verdict_in_words(self):
        self.add_case("game", [1, 1, 1], -1, r"`NoCheck`; `for (;;)`; D \| X; RE: a crash")
        report = self.capture_report(*build_failing_command("print(0)"))
        bugs = re.findall("^- (.*)", report, re.MULTILINE)
        self.assertEqual(bugs, ["Closed form: no check", "`for (;;)`", "D | X"])
        self.assert_contains(report, "This case: A description", "D = (S - X) / 2")
        self.assertNotRegex(report, "smaller case|integer widths")

    def test_reads_tables_after_formatter(self):
        self.add_case("game", [1, 1, 1], -1, r"`NoCheck`; a \<= 2 \* b")
        page = (self.directory / "cases.md").read_text().replace("|---", "| :-- ")
        self.write_file("cases.md", page.replace(" |", "    |").replace("\n", "\r\n"))
        report = self.capture_report(*build_failing_command("print(0)"))
        self.assert_contains(report, "- Closed form: no check - A <= 2 * b")

    def test_reports_missing_row(self):
        self.write_file("cases/game.in", "3\n1 1 1\n")
        self.write_file("cases/game.out", "-1\n")
        self.assertIn("has no row", self.capture_report(*build_failing_command("print(0)")))

    def test_points_to_integer_widths_for_large_piles(self):
        self.add_case("game", LARGE_PILES, 2**32)
        for source in ("print(0)", "sys.exit(1)"):
            report = self.capture_report(*build_failing_command(source))
            self.assert_contains(report, "Every smaller case passes. Check integer widths, loop")

    def test_prints_no_algorithm_hint_for_output_that_is_not_one_integer(self):
        self.add_case("game", LARGE_PILES, 2**32)
        for output in ("", "debug\n4294967296", "4294967296.0", "+4294967296", "04294967296", "-0"):
            report = self.capture_report(*build_failing_command(f"print({output!r})"))
            cause = "not one integer" if output else "printed no answer"
            self.assert_contains(report, cause, "Every smaller case passes.")
            self.assertNotRegex(report, ALGORITHM_HINT)

    def test_prints_no_algorithm_hint_for_failure_to_start(self):
        self.add_case("game", [1, 1, 1], -1)
        for arguments, cause in {("missing.py",): "No such file", ("-c", "("): "Syntax"}.items():
            report = self.capture_report(sys.executable, *arguments)
            self.assertRegex(report, f"stderr: .*{cause}")
            self.assertNotRegex(report, ALGORITHM_HINT)

    def test_prints_hint_for_crash_on_first_case_only(self):
        self.add_case("game", [1, 1, 1], -1)
        report = self.capture_report(*build_python_command("assert input() != '2'"))
        self.assert_contains(report, "base: RE", "- A row's crash")

    def test_prints_no_hint_for_crash_on_first_case_that_does_not_depend_on_n(self):
        self.add_case("first", [1, 1], 0)
        self.add_case("unsolvable", [1, 1, 1], -1)
        self.add_case("solvable", [1, 1, 1, 1], 0)
        report = self.capture_report(*build_python_command("assert input() == '3'"))
        self.assertIn("first: RE", report)
        self.assertNotRegex(report, ALGORITHM_HINT)

    def test_prints_hint_for_crash_at_300_piles(self):
        self.add_case("game", [2] + [1] * 299, -1)
        report = self.capture_report(*build_failing_command("sys.exit(1)"))
        self.assertRegex(report, r"file: +cases.game\.in\n(.*\n)*- A row's crash\n\Z")

    def test_prints_no_algorithm_hint_for_tle_on_tiny_piles(self):
        report = self.capture_report(*build_python_command("time.sleep(50)"))
        self.assert_contains(report, "within 2 s", "an infinite loop, a build or slow startup")
        self.assertNotRegex(report, ALGORITHM_HINT)

    def test_prints_hint_of_row_for_tle_on_large_piles(self):
        self.add_case("game", LARGE_PILES, 2**32)
        report = self.capture_report(*build_failing_command("time.sleep(50)"))
        self.assert_contains(report, "Every smaller case passes.", "- A row's slow search")
        self.assertNotRegex(report, "no check|tiny")

    def test_fits_screen_and_has_no_bug_name_for_every_real_case(self):
        rows = load_rows(TESTS_DIRECTORY / "cases.md")
        bug_names = re.findall(
            r"\| `([A-Z]\w+)` ", (TESTS_DIRECTORY / "cases.md").read_text("utf-8")
        )
        stderr = b"debug\n" * 99 + b"x" * 999
        for case in load_cases(TESTS_DIRECTORY / "cases"):
            outputs = {-1, 0, case.piles[0] // 3, case.piles[0], -(2**41) + 1} - {case.answer}
            runs = [Run(0, b"%d" % output, stderr, 2) for output in outputs]
            for run in [*runs, Run(139, b"", stderr, 2), Run(None, b"", stderr, 2)]:
                report = format_report(case, run, rows[case.name], is_input_dependent=True)
                # The length of the path depends on the working directory.
                self.assert_fits_screen(re.sub("file: .*", "file:", report))
                self.assertNotRegex(report, "|".join(bug_names))
