"""Runs the documented commands on templates that pass only with the documented settings.

They depend on the installed toolchains, so this file's name does not match unittest's `test*.py`.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from .fixture import SCRIPT_NAME, TIMEOUT_SECONDS, ScriptTestCase, read_page

CPP_TEMPLATE = """
#include <cstdio>

#if !defined(ONLINE_JUDGE) || !defined(ATCODER)
#error expected ONLINE_JUDGE and ATCODER
#elif __cplusplus <= 202002L || defined(__STRICT_ANSI__) || !defined(__OPTIMIZE__)
#error expected GNU C++23 with optimization
#elif defined(__x86_64__) && !defined(__SSE3__)
#error expected the native instruction set
#endif

// Returns the initial value of a local variable, and leaves 1 in it for the next call.
[[gnu::noinline]] long long read_uninitialized_value() {
    volatile long long value;
    long long initial_value = value;
    value = 1;
    return initial_value;
}

int main() {
    read_uninitialized_value();
    std::printf("%lld\\n", read_uninitialized_value() - 1);
}
"""
PYTHON_TEMPLATE = f"""
import os, signal, sys

def read_tokens():
    while True:  # On an empty stdin, this loop does not terminate.
        yield from sys.stdin.readline().split()

signal.alarm({2 * TIMEOUT_SECONDS})  # Terminates this process after the test has timed out.
next(read_tokens())
assert os.environ["ATCODER"] == "1"
print(-1)
"""
PYTHON_MODULE_TEMPLATE = """
import os, pathlib, sys

assert os.environ["ATCODER"] == "1"
if sys.argv[-1] == "ONLINE_JUDGE":
    assert sys.stdin.read() == ""
    source = "ANSWER = -1"
    exec(source)  # Like a compiler, this rejects an undefined name.
    pathlib.Path("built_module.py").write_text(source)
    sys.exit("the judge ignores this failure")

from built_module import ANSWER

print(ANSWER)
"""
PYTHON_LIBRARY_TEMPLATE = """
import pathlib, runpy, sys

if sys.argv[-1] == "ONLINE_JUDGE":
    pathlib.Path("library.py").write_text("print(-1)")
else:
    runpy.run_path("./library.py")
"""
JAVA_TEMPLATE = """
public class Main {
    static int recurse(int depth) {
        return depth == 0 ? 0 : recurse(depth - 1) + 1;
    }

    public static void main(String[] arguments) {
        recurse(500000);
        System.out.println(Boolean.getBoolean("ONLINE_JUDGE") ? "-1" : "debug");
    }
}
"""
NODE_TEMPLATE = """
const recurse = (depth) => (depth === 0 ? 0 : recurse(depth - 1) + 1);
recurse(500000);
console.log(process.argv.slice(2).join(" ") === "ONLINE_JUDGE ATCODER" ? "-1" : "debug");
"""
RUST_TEMPLATE = """
#![allow(unexpected_cfgs)]

fn main() {
    let is_judge = cfg!(atcoder) && !cfg!(debug_assertions);
    println!("{}", if is_judge { "-1" } else { "debug" });
}
"""
RUST_MANIFEST = """
package = { name = "solution", version = "0.1.0", edition = "2021" }
bin = [{ name = "solution", path = "main.rs" }]
"""


def requires_toolchain(language, program):
    is_available = sys.platform == "linux" and shutil.which(program)
    return unittest.skipUnless(is_available, f"{language} requires {program} on Linux")


def find_commands(page_name, search_text):
    """Returns the one paragraph of a `sh` block that runs the script and contains `search_text`."""
    blocks = re.findall(r"(?s)```sh\n(.*?)\n```", read_page(page_name))
    paragraphs = "\n\n".join(blocks).split("\n\n")
    [commands] = [text for text in paragraphs if SCRIPT_NAME in text and search_text in text]
    return commands


class DocumentedCommandTest(ScriptTestCase):
    def run_commands(self, commands, source_by_name):
        """Runs `commands` in a new clone, whose parent directory contains the source files."""
        parent_directory = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, parent_directory)
        for name, source in source_by_name.items():
            (parent_directory / name).write_text(source)
        (parent_directory / "clone").mkdir()
        (parent_directory / "clone/tests").symlink_to(self.directory)
        return subprocess.run(
            ["sh", "-c", commands],
            cwd=parent_directory / "clone",
            env=os.environ | {"ATCODER": "0", "CDPATH": "."},
            input="No solution may read the stdin of the shell.",
            capture_output=True,
            encoding="utf-8",
            timeout=TIMEOUT_SECONDS,
            check=False,
        )

    def assert_commands_pass(self, commands, source_by_name):
        result = self.run_commands(commands, source_by_name)
        expected = (0, "AC on all 1 cases\n")
        self.assertEqual((result.returncode, result.stdout), expected, result.stderr)

    def assert_template_passes(self, page_name, file_name, template):
        self.assert_commands_pass(find_commands(page_name, file_name), {file_name: template})

    @requires_toolchain("C++", "g++")
    def test_builds_and_runs_cpp(self):
        version = subprocess.check_output(["g++", "-dumpversion"], encoding="utf-8")
        if int(version.split(".")[0]) < 12:
            self.skipTest("C++ requires GCC 12")
        for page_name in ("cases.md", "../README.md"):
            with self.subTest(page=page_name):
                self.assert_template_passes(page_name, "main.cpp", CPP_TEMPLATE)

    @requires_toolchain("Python", "python3")
    def test_runs_plain_python_with_no_build_step(self):
        for page_name in ("cases.md", "../README.md"):
            with self.subTest(page=page_name):
                commands = find_commands(page_name, "python3 ../main.py")
                self.assert_commands_pass(commands, {"main.py": PYTHON_TEMPLATE})

    @requires_toolchain("Python", "python3")
    def test_imports_python_module_only_from_latest_build(self):
        commands = find_commands("cases.md", "main.py ONLINE_JUDGE")
        source_by_name = {
            "main.py": PYTHON_MODULE_TEMPLATE,
            "edited.py": PYTHON_MODULE_TEMPLATE.replace("= -1", "= undefined_name"),
        }
        script = f"{commands}\ncp ../edited.py ../main.py\n{commands}"
        result = self.run_commands(script, source_by_name)
        expected = r"(?s)\AAC on all 1 cases\nbase: RE, .*No module named 'built_module'"
        self.assertRegex(result.stdout, expected, result.stderr)

    @requires_toolchain("Python", "python3")
    def test_runs_python_in_directory_of_build(self):
        commands = find_commands("cases.md", "main.py ONLINE_JUDGE")
        self.assert_commands_pass(commands, {"main.py": PYTHON_LIBRARY_TEMPLATE})

    @requires_toolchain("Java", "javac")
    def test_builds_and_runs_java(self):
        self.assert_template_passes("cases.md", "Main.java", JAVA_TEMPLATE)

    @requires_toolchain("Node", "node")
    def test_runs_node(self):
        self.assert_template_passes("cases.md", "main.js", NODE_TEMPLATE)

    @requires_toolchain("Rust", "cargo")
    def test_builds_and_runs_rust(self):
        [build_command] = re.findall(r"\*\*Rust:\*\* run `(.*?)`", read_page("cases.md"))
        commands = (
            f"(cd .. && {build_command} --target-dir target) &&"
            f" tests/{SCRIPT_NAME} ../target/*/solution"
        )
        self.assert_commands_pass(commands, {"Cargo.toml": RUST_MANIFEST, "main.rs": RUST_TEMPLATE})


class OjCommandTest(unittest.TestCase):
    def test_sets_atcoder_variable_in_each_oj_command(self):
        commands = [line for line in read_page("cases.md").splitlines() if "oj test" in line]
        self.assertEqual({command.split()[0] for command in commands}, {"ATCODER=1"})
