"""Each check finds the fault that it is for."""

import tempfile
import unittest
from pathlib import Path
from unittest import mock

import headers
import layers
import lint


class Checks(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name).resolve()

    def write(self, name: str, text: str) -> Path:
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text + "\n")
        return path

    def header_faults(self, text: str) -> str:
        self.write("takt/base/a.hpp", "#pragma once\nstruct first {};")
        self.write("takt/base/b.hpp", text)
        return "".join(headers.faults(self.root, ("-std=c++20",), 1))

    def test_a_part_may_include_earlier_parts(self) -> None:
        self.write("src/ecs/a.cpp", '#include <takt/base/a.hpp>\n#include "b.hpp"\n#include <vector>')
        self.write("src/state/a.cpp", "#include <takt/takt.hpp>\n#include <xxhash.h>")
        self.assertEqual(list(layers.faults(self.root)), [])

    def test_each_broken_layering_rule_is_found(self) -> None:
        self.write("include/takt/base/a.hpp", "#include <takt/ecs/world.hpp>\n#if TAKT_CHECKED")
        self.write("include/takt/takt.hpp", "#include <takt/state/hash.hpp>")
        self.write("src/jobs/a.cpp", '#include "../app/b.hpp"\n#include <tbb/task.h>')
        self.write("src/unknown/a.cpp", "")
        self.assertEqual(len(list(layers.faults(self.root))), 6)

    def test_upper_parts_see_only_the_inner_interface(self) -> None:
        self.write("src/app/a.cpp", '#include "ecs/registry.hpp"\nregistry& all;')
        self.write("src/state/a.cpp", '#include "ecs/world_view.hpp"\nf("an engine"); // no registry')
        self.assertEqual(list(layers.faults(self.root)), [])
        self.write("src/state/b.cpp", '#include "ecs/tracking/tracking.hpp"\n#include "../app/schedule/schedule.hpp"')
        self.write("src/ext/imgui/a.cpp", "auto& all = registry_of(world);\napp.internals();")
        self.write("src/ecs/world_view.hpp", '#include "registry.hpp"')
        self.write("src/ecs/a.cpp", '#include "app/engine.hpp"')
        self.assertEqual(len(list(layers.faults(self.root))), 6)

    def test_a_header_that_leans_on_another_is_found(self) -> None:
        self.assertIn("b.hpp alone", self.header_faults("struct second : first {};"))

    def test_a_name_that_a_macro_would_replace_is_found(self) -> None:
        self.assertIn("after the macros", self.header_faults("void f(int slots);"))

    def test_a_name_in_parentheses_survives_a_macro(self) -> None:
        self.assertEqual(self.header_faults("int (max)(int a, int b);"), "")

    def test_sources_that_clash_are_all_linted(self) -> None:
        sources = [self.write(f"{name}.cpp", f"static int same;\nint {name};") for name in ("BadOne", "BadTwo")]
        findings = lint.lint(sources, ("-std=c++20",))
        self.assertIn("variable 'BadOne'", findings)
        self.assertIn("variable 'BadTwo'", findings)

    def test_a_source_that_does_not_compile_costs_only_two_more_runs(self) -> None:
        sources = [self.write(f"{i}.cpp", "#error broken" if i == 5 else f"int Bad{i};") for i in range(16)]
        with mock.patch.object(lint, "joined", wraps=lint.joined) as runs:
            findings = lint.lint(sources, ("-std=c++20",))
        self.assertEqual(runs.call_count, 3)
        self.assertIn("broken", findings)
        self.assertEqual(findings.count("invalid case style"), 15)
