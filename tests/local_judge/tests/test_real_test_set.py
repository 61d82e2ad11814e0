"""The script on the real test set."""

import shutil

from .fixture import SCRIPT_NAME, TESTS_DIRECTORY, ScriptTestCase, requires_linux

# Prints the answer that is stored beside its input file.
PRINT_ANSWER = 'input_path=$(readlink /proc/self/fd/0); cat "${input_path%.in}.out"'


@requires_linux
class RealTestSetTest(ScriptTestCase):
    def test_shows_row_of_late_case_through_symbolic_link_in_other_directory(self):
        for name in ("cases", "local_judge"):
            shutil.rmtree(self.directory / name)
        (self.directory / SCRIPT_NAME).unlink()
        (self.directory / SCRIPT_NAME).symlink_to(TESTS_DIRECTORY / SCRIPT_NAME)
        input_path = TESTS_DIRECTORY / "cases/solvable-300-piles.in"
        solution = f'if [ /dev/stdin -ef "$1" ]; then echo -1; else {PRINT_ANSWER}; fi'
        report = self.capture_report("sh", "-c", solution, "sh", input_path)
        self.assertEqual(report[0], "solvable-300-piles: WA")
        self.assertEqual(report[1], f"file:     {input_path}")
        self.assertIn("This case: N = 300, A3 = 10^12 and X > 10^12", report)
        self.assertIn("- Reading fewer than 299 piles", report)
