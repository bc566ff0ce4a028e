#!/usr/bin/env python3
"""Checks that each part includes only the parts before it, and that the core includes no other library."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from project import INCLUDE, ROOT

CORE = ["base", "math", "jobs", "events", "time", "track", "ecs", "app", "gfx", "systems"]
PARTS = [*CORE, "state", "assets", "ext"]
LIBRARIES = re.compile(r"nlohmann/|pugi|xxh|yaml-cpp/|SDL|imgui|uv\.h|tbb/|oneapi/|boost/|glm/|entt/|taskflow/")


def part_of(path: Path, root: Path) -> str | None:
    for folder in (root / "include" / "takt", root / "src"):
        if path.is_relative_to(folder):
            first, *rest = path.relative_to(folder).parts
            # A header at the top, such as takt.hpp, gathers the core.
            return first if rest else CORE[-1]
    return None


def faults(root: Path) -> Iterator[str]:
    for path in sorted([*root.glob("include/takt/**/*.?pp"), *root.glob("src/**/*.?pp")]):
        name, part = path.relative_to(root), part_of(path, root)
        if part is None or part not in PARTS:
            yield f"{name}: {part} is not one of the parts in tools/layers.py"
            continue
        for number, line in enumerate(path.read_text().splitlines(), 1):
            if name.parts[0] == "include" and re.match(r"\s*#.*\bTAKT_CHECKED\b", line):
                yield f"{name}:{number}: a header must be the same with and without TAKT_CHECKED"
            match = INCLUDE.match(line)
            if not match:
                continue
            header, used = match[1], None
            if header.startswith("takt/"):
                used = part_of(root / "include" / header, root)
            elif f'"{header}"' in line:
                used = part_of((path.parent / header).resolve(), root)
            if used in PARTS[PARTS.index(part) + 1 :]:
                yield f"{name}:{number}: {part} may not include {header}, as {used} comes after it"
            elif part in CORE and used is None and LIBRARIES.match(header):
                yield f"{name}:{number}: the core needs only the standard library, so it may not include {header}"


if __name__ == "__main__":
    sys.exit("\n".join(faults(ROOT)) or 0)
