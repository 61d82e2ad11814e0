"""The hints in a report, and the rows of cases.md that supply them."""

import sys

from .fixture import (
    NOTATION,
    PAGE_HEADER,
    ScriptTestCase,
    build_failing_command,
    build_python_command,
)

WA_COMMAND = build_failing_command("print(0)")
RE_COMMAND = build_failing_command("sys.exit(1)")
DESCRIPTION = "This case: The description"
BUG_HEADER = [DESCRIPTION, "Known bugs that fail it (yours may differ):"]
MISSING_ROW = ["cases.md has no readable row for this case."]


class HintTestCase(ScriptTestCase):
    def assert_wa_hints(self, expected_lines):
        """Compares all of the report after the summary and 7 lines of facts, which have no D."""
        self.assertEqual(self.capture_report(*WA_COMMAND)[12:], expected_lines)


class SelectionTest(HintTestCase):
    def test_suggests_integer_widths_from_pile_of_1000(self):
        row_lines = [*BUG_HEADER, "- Closed form: no check", *NOTATION]
        self.add_case("game", [1, 1, 999], -1)
        self.assert_wa_hints(row_lines)
        self.add_case("game", [1, 1, 1000], -1)
        hint = "Every smaller case passes. Check integer widths (as in `1 << i` on an `int`),"
        self.assert_wa_hints([hint, "loop bounds and INF.", *row_lines])

    def test_suggests_array_sizes_for_re_on_large_piles(self):
        self.add_case("game", [1, 1, 1000], -1)
        expected = """
            Every smaller case passes. Check integer widths (as in `1 << i` on an `int`),
            loop bounds, INF and array sizes.
            This case: The description
            Known bugs that fail it (yours may differ):
            - Known crash
            Notation:  S = A1 + A2, X = A3 ^ ... ^ AN and D = (S - X) / 2. Piles 1 and 2 end
                       with a and b stones.
        """
        self.assert_details(RE_COMMAND, expected)

    def test_suggests_brute_force_for_tle_on_large_piles(self):
        self.add_case("game", [1, 1, 1000], -1)
        expected = """
            Every smaller case passes. Suspect brute force, no memoization, an overflow, or
            an infinite loop or recursion.
            This case: The description
            Known bugs that fail it (yours may differ):
            - Known slow search
            Notation:  S = A1 + A2, X = A3 ^ ... ^ AN and D = (S - X) / 2. Piles 1 and 2 end
                       with a and b stones.
        """
        self.assert_details(build_failing_command("time.sleep(50)"), expected)

    def test_omits_row_for_output_that_is_not_one_integer(self):
        self.add_case("game", [1, 1, 1000], -1)
        expected = """
            The solution exited with code 0, but printed no answer.
            Every smaller case passes.
        """
        self.assert_details(build_failing_command("pass"), expected)

    def test_omits_row_for_ole(self):
        self.add_case("game", [1, 1, 1000], -1)
        command = build_failing_command("print(0, ' ' * 2**20)")
        self.assert_details(command, "Every smaller case passes.")

    def test_omits_row_for_failure_to_start(self):
        self.add_case("game", [1, 1, 1], -1)
        [error] = self.capture_report(sys.executable, "missing.py")[5:]
        self.assertRegex(error, r"\Astderr: .*No such file")

    def test_prints_row_for_crash_at_n_of_first_case(self):
        self.add_case("same-n", [2, 3], -1)
        self.add_case("other-n", [3, 3, 3], -1)
        report = self.capture_report(*build_python_command("sys.exit(input() == '2')"))
        self.assertEqual(report[5:], [*BUG_HEADER, "- Known crash", *NOTATION])

    def test_omits_row_for_crash_on_first_case_that_does_not_depend_on_n(self):
        self.add_case("first", [1, 1], 0)
        self.add_case("unsolvable", [1, 1, 1], -1)
        self.add_case("solvable", [1, 1, 1, 1], 0)
        self.assert_details(build_python_command("sys.exit(input() != '3')"), "")


class RowTest(HintTestCase):
    def test_prints_bugs_as_written_with_names_replaced(self):
        self.add_case("game", [1, 1, 1], -1, r"`NoCheck`; RE: Crash; `for (;;)`; WA: i \| j")
        bug_lines = ["- Closed form: no check", "- `for (;;)`", "- i | j"]
        self.assert_wa_hints([*BUG_HEADER, *bug_lines, *NOTATION])

    def test_prints_description_of_row_without_bugs(self):
        self.add_case("game", [1, 1, 1], -1, "")
        self.assert_wa_hints([DESCRIPTION, *NOTATION])

    def test_reads_tables_after_formatter(self):
        self.add_case("game", [1, 1, 1], -1, r"`NoCheck`; i \<= 2 \* j\_1")
        page = (self.directory / "cases.md").read_text().replace("|---", "| :-- ")
        self.write_file(
            "cases.md", page.replace(" |", "    |").replace("|\n", "| \n").replace("\n", "\r\n")
        )
        self.assert_wa_hints([*BUG_HEADER, "- Closed form: no check", "- i <= 2 * j_1", *NOTATION])

    def test_ignores_second_table_extra_column_and_incomplete_row(self):
        table = "\n| A | B |\n|---|---|\n| `NoCheck` | Other |\n"
        rows = "| incomplete |\n|\n| `game` | The description | Extra | `NoCheck` |\n"
        self.add_case("game", [1, 1, 1], -1)
        self.write_file("cases.md", PAGE_HEADER.replace("\n## Cases", f"{table}\n## Cases") + rows)
        self.assert_wa_hints([*BUG_HEADER, "- Closed form: no check", *NOTATION])

    def test_reads_table_of_wrong_solutions_with_2_columns(self):
        self.write_file("cases.md", PAGE_HEADER.replace(" `odd-*` |", ""))
        self.add_case("game", [1, 1, 1], -1)
        self.assert_wa_hints([*BUG_HEADER, "- Closed form: no check", *NOTATION])

    def test_gives_verdict_without_row_table_or_page(self):
        self.add_case("game", [1, 1, 1], -1)
        page_path = self.directory / "cases.md"
        other_section = b"\n## Cases\n## Other\n|A|B|\n|-|-|\n|game|Other|\n"
        for page in (PAGE_HEADER.encode(), other_section, b"\xff"):
            page_path.write_bytes(page)
            self.assert_wa_hints(MISSING_ROW)
        page_path.unlink()
        self.assert_wa_hints(MISSING_ROW)
