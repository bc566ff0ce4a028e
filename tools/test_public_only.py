"""The check of programs and examples finds each way into takt::detail."""

import tempfile
import unittest
from pathlib import Path

import public_only


class PublicOnly(unittest.TestCase):
    def faults(self, name: str, line: str) -> list[str]:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, name)
            path.parent.mkdir(parents=True)
            path.write_text(f"// first\n{line}\n")
            return list(public_only.faults(Path(folder)))

    def test_private_names_and_headers_are_found_with_their_line(self) -> None:
        for name in ("apps/a/main.cpp", "examples/plugin/shared.hpp"):
            for line in (
                "takt::detail::fail(why);",
                "using namespace takt; auto text = detail::in_quotes(name);",
                "namespace inside = takt::detail;",
                "#include <takt/base/detail/text.hpp>",
                '#include "../../src/jobs/backoff.hpp"',
            ):
                self.assertEqual([fault.split()[0] for fault in self.faults(name, line)], [f"{name}:2:"], line)

    def test_the_plain_word_and_the_tests_are_left_alone(self) -> None:
        self.assertEqual(self.faults("apps/a/main.cpp", "int detail = show_details(); // in detail: all"), [])
        self.assertEqual(self.faults("tests/a/a.cpp", "takt::detail::fail(why);"), [])
