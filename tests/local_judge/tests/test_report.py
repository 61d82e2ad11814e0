"""The whole report of each verdict, and the facts and stderr in it."""

import re
import shutil

from ..cases import load_case
from ..report import format_report
from ..runner import Run
from .fixture import (
    NOTATION,
    TESTS_DIRECTORY,
    ScriptTestCase,
    build_failing_command,
    build_python_command,
    read_page,
)


def build_stderr_command(expression):
    """Returns a solution that writes the bytes of `expression` to stderr, and exits with code 1."""
    return build_python_command(f"sys.stderr.buffer.write({expression}); sys.exit(1)")


class WholeReportTest(ScriptTestCase):
    def test_prints_wa_report(self):
        self.add_case("game", [12, 4, 14], 1)
        source = "os.write(1, b'3'); print('debug', file=sys.stderr)"
        expected = r"""
            game: WA
            file:     cases/game.in
            input:    '3\n12 4 14\n'
            stdout:   '3'
            expected: 1
            stderr: debug
            A transfer of 3 wins, but is not minimal: 1 also wins. Your a differs from the
            optimal a at bit 1.
              A1                   12   1100
              S = A1 + A2          16  10000
              X = A3 ^ ... ^ AN    14   1110
              D = (S - X) / 2       1      1
              your a = A1 - output  9   1001
              your b = A2 + output  7    111
              a = A1 - expected    11   1011
            This case: The description
            Known bugs that fail it (yours may differ):
            - Closed form: no check
            Notation:  S = A1 + A2, X = A3 ^ ... ^ AN and D = (S - X) / 2. Piles 1 and 2 end
                       with a and b stones.
        """
        self.assert_lines(self.capture_report(*build_failing_command(source)), expected)

    def test_prints_re_report(self):
        self.add_case("game", [1, 1, 1], -1)
        expected = r"""
            game: RE, exit code 1
            file:     cases/game.in
            input:    '3\n1 1 1\n'
            stdout:   ''
            expected: -1
            stderr: crash
            This case: The description
            Known bugs that fail it (yours may differ):
            - Known crash
            Notation:  S = A1 + A2, X = A3 ^ ... ^ AN and D = (S - X) / 2. Piles 1 and 2 end
                       with a and b stones.
        """
        self.assert_lines(self.capture_report(*build_failing_command("exit('crash')")), expected)

    def test_prints_tle_report(self):
        self.add_case("first", [1, 1], 0)
        expected = r"""
            first: TLE, no exit within 2 s
            file:     cases/first.in
            input:    '2\n1 1\n'
            stdout:   ''
            expected: 0
            The piles are small, so suspect an infinite loop or recursion, a build or slow
            startup. Build the solution first, or raise the timeout with -t SECONDS.
        """
        self.assert_lines(self.capture_report(*build_python_command("time.sleep(50)")), expected)

    def test_prints_ole_report(self):
        expected = r"""
            base: OLE, 1 MiB or more on stdout
            file:     cases/base.in
            input:    '2\n2 1\n'
            stdout:   '11111111111111111111111111111111...11111111111111111111111111111111'
            expected: -1
        """
        command = build_python_command("while True: os.write(1, b'1' * 4096)")
        self.assert_lines(self.capture_report(*command), expected)

    def test_prints_example_in_documentation(self):
        page = read_page("cases.md")
        self.write_file("cases.md", page)
        example = re.search(r"```text\n(.*?)```", page, re.DOTALL)[1]
        # Only this case is copied, so that adding another cannot change the report.
        for path in TESTS_DIRECTORY.glob(f"cases/{example.partition(':')[0]}.*"):
            shutil.copy(path, self.directory / "cases")
        report = self.capture_report(*build_python_command(r"os.write(1, b'-1\n')"))
        self.assert_lines(report, example.replace("tests/cases/", "cases/"))


class FactTest(ScriptTestCase):
    def assert_facts(self, output, expected_text):
        report = self.capture_report(*build_failing_command(f"print({output!r})"))
        is_hint = [line.startswith("This case") for line in report]
        self.assert_lines(report[5 : is_hint.index(True)], expected_text)

    def test_reports_first_failure_by_total_stones_then_by_name(self):
        for name, piles in {"a": [9, 9, 1], "b": [1, 1, 9], "c": [5, 5, 1]}.items():
            self.add_case(name, piles, -1)
        self.assertEqual(self.capture_report(*build_failing_command("print(0)"))[0], "b: WA")

    def test_accepts_whitespace_around_answer(self):
        self.assert_accepted(*build_python_command(r"os.write(1, b' -1 \r\n\n')"))

    def test_explains_minus_1_for_solvable_game(self):
        self.add_case("game", [12, 4, 9, 7], 1)
        expected = """
            The output is -1, but a transfer of 1 wins, as a ^ b = X.
              A1                12   1100
              S = A1 + A2       16  10000
              X = A3 ^ ... ^ AN 14   1110
              D = (S - X) / 2    1      1
              a = A1 - expected 11   1011
              b = A2 + expected  5    101
        """
        self.assert_facts(-1, expected)

    def test_explains_losing_transfer(self):
        self.add_case("game", [12, 4, 14], 1)
        expected = """
            A transfer of 0 loses: your a ^ b differs from X at bits 1, 2.
              A1                   12   1100
              S = A1 + A2          16  10000
              X = A3 ^ ... ^ AN    14   1110
              D = (S - X) / 2       1      1
              your a = A1 - output 12   1100
              your b = A2 + output  4    100
              your a ^ b            8   1000
        """
        self.assert_facts(0, expected)

    def test_explains_winning_transfer_when_answer_is_0(self):
        self.add_case("game", [2, 1, 3], 0)
        report = self.capture_report(*build_failing_command("print(1)"))
        expected = "A transfer of 1 wins, but is not minimal: 0 also wins. Your a differs from the"
        self.assertEqual(report[5:7], [expected, "optimal a at bits 0, 1."])

    def test_prints_d_only_if_it_is_nonnegative_integer(self):
        for x, expected_values in {6: [["4", "100"]], 14: [["0", "0"]], 5: [], 16: []}.items():
            self.add_case("game", [7, 7, x], -1)
            report = self.capture_report(*build_failing_command("print(0)"))
            d_lines = [line for line in report if line.startswith("  D = (S - X) / 2 ")]
            self.assertEqual([line.split()[-2:] for line in d_lines], expected_values, f"X = {x}")

    def test_summarizes_more_than_6_differing_bits(self):
        for x, bits in {63: "bits 0, 1, 2, 3, 4, 5", 254: "7 bits, from bit 1 to bit 7"}.items():
            self.add_case("game", [1, 1, x], -1)
            report = self.capture_report(*build_failing_command("print(0)"))
            reason = f"A transfer of 0 loses: your a ^ b differs from X at {bits}."
            self.assertEqual(report[5], reason)

    def test_explains_transfer_out_of_range(self):
        self.add_case("game", [12, 4, 14], 1)
        expected = """
            The transfer is out of range: expected 0 to A1 - 1 = 11, or -1.
              A1                12   1100
              S = A1 + A2       16  10000
              X = A3 ^ ... ^ AN 14   1110
              D = (S - X) / 2    1      1"""
        self.assert_facts(12, f"{expected}\n              output            12   1100")
        self.assert_facts(-2, f"{expected}\n              output            -2    -10")
        for wide_output in (2**41, -(2**41), "9" * 5000):
            self.assert_facts(wide_output, expected)
        for output in (2**41 - 1, 1 - 2**41):
            report = self.capture_report(*build_failing_command(f"print({output})"))
            self.assertEqual(report[10].split(), ["output", str(output), f"{output:b}"])

    def test_explains_output_that_is_not_one_integer(self):
        expected = """
            The output is not one integer in the judge's format. Print only the answer, with
            no + or leading zero. Send debug output to stderr, and check for a missing
            `return` after printing -1.
        """
        for output in ("debug\n-1", "-1\n1", "0.5\n-1", "-1\n0.5", "+1", "-01", "-0", "1e", "info"):
            self.assert_details(build_python_command(f"print({output!r})"), expected)
        expected = "The solution exited with code 0, but printed no answer."
        self.assert_details(build_python_command("print()"), expected)

    def test_explains_floating_point_output(self):
        expected = """
            The output is floating-point, as from `double`, `pow` or Python's `/`. Compute
            and print the answer as an integer.
        """
        finite_outputs = ("0.0", "-1.0", "1.", "4.29497e+09", "1e+06", "4.2E9")
        for output in (*finite_outputs, "inf", "Infinity", "-Infinity", "-nan", "NaN"):
            self.assert_details(build_python_command(f"print({output!r})"), expected)

    def test_prints_windows_status_code_in_hexadecimal(self):
        case = load_case(self.directory / "cases/base.in")
        for code, digits in {256: "00000100", 3221225477: "C0000005"}.items():
            report = format_report(case, Run(code, b"", b"", 2), exits_0_on_other_case=False)
            self.assertEqual(report.splitlines()[0], f"base: RE, exit code {code} (0x{digits})")


class StderrTest(ScriptTestCase):
    def test_shows_stderr_of_failing_case_only(self):
        self.add_case("game", [1, 1, 1], -1)
        source = "n = input(); print('N is', n, file=sys.stderr); print(-1 if n == '2' else '')"
        expected = """
            stderr: N is 3
            The solution exited with code 0, but printed no answer.
        """
        self.assert_details(build_python_command(source), expected)

    def test_shows_all_lines_that_fit_in_24_rows(self):
        command = build_stderr_command(r"b'\tx\n\n' * 9 + b'y' * 72 + b'\n\n'")
        expected = ["stderr:     x", "stderr:"] * 9 + [f"stderr: {'y' * 72}"]
        self.assertEqual(self.capture_report(*command)[5:], expected)

    def test_counts_omitted_middle_lines(self):
        for line_count in (20, 1000):
            command = build_stderr_command(rf"b''.join(b'%d\n' % i for i in range({line_count}))")
            lines = [f"stderr: {index}" for index in range(line_count)]
            count = line_count - 18
            omission = f"[lines omitted: {count}; to see all, run the solution on the file above]"
            self.assertEqual(self.capture_report(*command)[5:], [*lines[:9], omission, *lines[-9:]])

    def test_gives_lower_bound_of_omitted_lines_over_1_mib(self):
        report = self.capture_report(*build_stderr_command(r"b'1\n' * 2**20 + b'2\n'"))
        expected = (
            "[lines omitted: at least 524270; to see all, run the solution on the file above]"
        )
        self.assertEqual((report[14], report[23:]), (expected, ["stderr: 2"]))

    def test_truncates_long_line_to_2_rows(self):
        report = self.capture_report(*build_stderr_command(r"b'1\n' * 18 + b'x' * 999"))
        omission = "[lines omitted: 2; to see all, run the solution on the file above]"
        lines, long_line = ["stderr: 1"] * 8, f"stderr: {'x' * 70}...{'x' * 78}"
        self.assertEqual(report[5:], [*lines, omission, *lines, long_line])

    def test_fits_wa_with_300_piles_and_long_stderr_on_screen(self):
        self.add_case("game", [10**12] * 299 + [1], -1)
        source = r"print(0); sys.stderr.write('debug\n' * 300)"
        report = self.capture_report(*build_failing_command(source))
        self.assertEqual(report[0], "game: WA")
        self.assertEqual(report[-3:], ["- Closed form: no check", *NOTATION])
        self.assertEqual(len(report), 24)
        self.assertEqual([line for line in report if len(line) > 80], [])

    def test_shows_3_rows_of_stderr_when_hints_fill_screen(self):
        self.add_case("game", [1, 1, 1], -1, "RE: Crash;" * 30)
        report = self.capture_report(*build_failing_command(r"exit('1\n2\n3\n4')"))
        omission = "[lines omitted: 2; to see all, run the solution on the file above]"
        self.assertEqual(report[5:8], ["stderr: 1", omission, "stderr: 4"])
        self.assertEqual(report[10:], ["- Crash"] * 30 + NOTATION)

    def test_preserves_backslashes(self):
        self.assert_details(build_stderr_command(r"rb'C:\main.py'"), r"stderr: C:\main.py")

    def test_escapes_output_for_any_encoding(self):
        source = r"for descriptor in (1, 2): os.write(descriptor, b'\xff\x1b[2J')"
        expected = [r"stdout:   '\ufffd\x1b[2J'", "expected: -1", r"stderr: \ufffd\x1b[2J"]
        for encoding in ("cp932", "ascii"):
            report = self.capture_report(*build_python_command(source), PYTHONIOENCODING=encoding)
            self.assertEqual(report[3:6], expected)
