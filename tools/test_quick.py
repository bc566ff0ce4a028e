"""`./dev quick` picks what a change can affect, and no more. The project is a small one, read as the real one is."""

import subprocess
import tempfile
import unittest
from pathlib import Path

import quick
from selection import Selection, select

FILES = {
    ".gitignore": "/build/",
    "CMakeLists.txt": """
        cmake_minimum_required(VERSION 3.25)
        project(small CXX)
        enable_testing()
        add_library(core src/core.cpp)
        add_executable(optimised_benchmark benchmarks/row.cpp)
        file(WRITE ${CMAKE_BINARY_DIR}/doc.cpp "#include <takt/outer.hpp>")
        add_executable(doc_track_files_1 ${CMAKE_BINARY_DIR}/doc.cpp)
        add_test(NAME doc_track_files_1 COMMAND doc_track_files_1)
        add_test(NAME any_file COMMAND cmake -DROOT=${PROJECT_SOURCE_DIR})
        add_subdirectory(tests/a)
        add_subdirectory(tests/b)
        add_custom_target(takt_tests)
        add_dependencies(takt_tests test_a test_b doc_track_files_1)""",
    "tests/a/CMakeLists.txt": """
        add_executable(test_a a.cpp)
        target_link_libraries(test_a core)
        target_compile_definitions(test_a PRIVATE PICTURE="${PROJECT_SOURCE_DIR}/docs/a.svg")
        add_test(NAME a COMMAND test_a)
        add_test(NAME mistake_g++ COMMAND cmake -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/compile_fail/mistake.cpp)""",
    "tests/b/CMakeLists.txt": """
        add_executable(test_b b.cpp)
        add_test(NAME b COMMAND test_b)
        add_test(NAME b_script COMMAND cmake "-DPROGRAM=;$<TARGET_FILE:test_b>" -P ${CMAKE_CURRENT_SOURCE_DIR}/b.cmake)""",
    "include/takt/inner.hpp": "",
    "include/takt/outer.hpp": "#include <takt/inner.hpp>",
    "src/core.cpp": '#include "private.hpp"',
    "src/private.hpp": "",
    "benchmarks/row.cpp": "#include <takt/inner.hpp>",
    "tests/a/a.cpp": '#include "../support/gone.hpp"',
    "tests/a/compile_fail/mistake.cpp": "#include <takt/inner.hpp>",
    "tests/b/b.cpp": "#if SOMETIMES\n#include <takt/outer.hpp>\n#endif",
}


class SmallProject(unittest.TestCase):
    root: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.root = Path(cls.enterClassContext(tempfile.TemporaryDirectory(suffix=" with a space"))).resolve()
        for name, text in FILES.items():
            (cls.root / name).parent.mkdir(parents=True, exist_ok=True)
            (cls.root / name).write_text(text + "\n")


class Selecting(SmallProject):
    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        quick.configure(cls.root, cls.root / "build", ["-B", "build", "-G", "Ninja"])

    def expect(self, changed: str, targets: str, tests: str, lint: str = "") -> None:
        root, build = self.root, self.root / "build"
        chosen = select(root, {root / changed}, quick.read_targets(root, build), quick.read_tests(root, build))
        wanted = Selection(set(targets.split()), {"any_file", *tests.split()}, {root / name for name in lint.split()})
        self.assertEqual(chosen, wanted)

    def test_a_test_source_selects_only_what_runs_its_program(self) -> None:
        self.expect("tests/b/b.cpp", "test_b", "b b_script", "tests/b/b.cpp")

    def test_a_library_selects_what_links_it(self) -> None:
        self.expect("src/private.hpp", "core test_a", "a", "src/core.cpp")

    def test_a_header_is_followed_through_other_headers(self) -> None:
        tests = "b b_script mistake_g++ doc_track_files_1"
        self.expect("include/takt/inner.hpp", "test_b doc_track_files_1", tests, "tests/b/b.cpp benchmarks/row.cpp")

    def test_a_deleted_header_selects_what_still_includes_it(self) -> None:
        self.expect("tests/support/gone.hpp", "test_a", "a", "tests/a/a.cpp")

    def test_a_page_selects_its_own_code_blocks(self) -> None:
        self.expect("docs/track-files.md", "doc_track_files_1", "doc_track_files_1")
        self.expect("docs/track.md", "", "")

    def test_a_file_that_is_named_selects_what_names_it_and_builds_its_program(self) -> None:
        self.expect("tests/b/b.cmake", "test_b", "b_script")
        self.expect("docs/a.svg", "test_a", "a")

    def test_other_files_select_the_nearest_folder_that_declares_something(self) -> None:
        self.expect("tests/b/samples/new.json", "test_b", "b b_script")
        self.expect("tests/a/CMakeLists.txt", "test_a", "a mistake_g++")
        self.expect("LICENSE", "", "")

    def test_the_shared_build_files_select_everything(self) -> None:
        for name in ("CMakeLists.txt", "cmake/testing/any.cmake"):
            self.expect(name, "core test_a test_b doc_track_files_1", "a b b_script mistake_g++ doc_track_files_1")


class FindingChanges(SmallProject):
    def git(self, *arguments: str) -> None:
        identity = ["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
        subprocess.run(["git", *identity, *arguments], cwd=self.root, capture_output=True, check=True)

    def test_committed_edited_moved_and_new_files_differ_but_not_ignored_ones(self) -> None:
        self.git("init")
        self.git("add", "-A")
        self.git("commit", "-m", "first")
        self.git("mv", "src/private.hpp", "src/moved.hpp")
        self.git("commit", "-m", "second")
        (self.root / "build").mkdir()
        for name in ("src/core.cpp", "src/né w.cpp", "build/ignored.cpp"):
            (self.root / name).write_text("// changed\n")
        uncommitted = {self.root / "src/core.cpp", self.root / "src/né w.cpp"}
        self.assertEqual(quick.changed_files(self.root, "HEAD"), uncommitted)
        moved = {self.root / "src/private.hpp", self.root / "src/moved.hpp"}
        self.assertEqual(quick.changed_files(self.root, "HEAD~"), uncommitted | moved)
