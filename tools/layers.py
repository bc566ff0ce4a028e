#!/usr/bin/env python3
"""Checks the layers.

Each part includes only the parts before it, the core includes no other library, and the parts above ecs and app reach
those two only through their public headers and their inner interface.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from project import INCLUDE, ROOT

CORE = ["base", "math", "jobs", "events", "time", "track", "ecs", "spatial", "app", "gfx", "systems"]
PARTS = [*CORE, "state", "net", "inspect", "assets", "ext"]
LIBRARIES = re.compile(r"nlohmann/|httplib|pugi|xxh|zstd|sodium|enet/|lua\.h|yaml-cpp/|SDL|imgui|uv\.h|tbb/|oneapi/|boost/|glm/|entt/|taskflow/")
ABOVE_APP = PARTS[PARTS.index("app") + 1 :]
# Of the headers under src/ecs and src/app, the parts above may include these, which include no others from there.
INNER_INTERFACE = {
    "ecs/world_view.hpp", "ecs/world_builder.hpp", "ecs/validate.hpp", "ecs/snapshot/packed_column.hpp",
    "ecs/system_outline.hpp", "ecs/external/external_image.hpp", "ecs/reflect/value_text.hpp",
    "ecs/entity_batch.hpp", "ecs/snapshot_view.hpp", "ecs/tracking/compare.hpp", "ecs/snapshot/page_plan.hpp", "ecs/reflect/scalar_parse.hpp",
    "ecs/runtime/made_type.hpp", "ecs/runtime/holder_types.hpp", "ecs/dynamic/term_kinds.hpp",
    *(f"ecs/storage/{name}.hpp" for name in ("bits", "column", "memory", "poison", "resource_slot", "system_key", "values")),
    "app/app_view.hpp", "app/app_state.hpp", "app/listener.hpp", "app/zone.hpp",
}
INSIDES = re.compile(r"\b(registry|registry_of|engine|internals)\b")
THREAD_STATE = re.compile(r"(?<!std::)\bthis_thread\b")
COMMENT_OR_STRING = re.compile(r'"(?:\\.|[^"\\])*"|//.*')


def part_of(path: Path, root: Path) -> str | None:
    for folder in (root / "include" / "takt", root / "src"):
        if path.is_relative_to(folder):
            first, *rest = path.relative_to(folder).parts
            # A header at the top, such as takt.hpp, gathers the core.
            return first if rest else CORE[-1]
    return None


def included_file(header: str, line: str, path: Path, root: Path) -> Path | None:
    """Nothing for another library's header."""
    if header.startswith("takt/"):
        return root / "include" / header
    if f'"{header}"' not in line:
        return None
    from_top = "/" in header and header.split("/")[0] in PARTS and not (path.parent / header).exists()
    return ((root / "src" if from_top else path.parent) / header).resolve()


def line_faults(line: str, path: Path, part: str, root: Path) -> Iterator[str]:
    sources = root / "src"
    if not path.is_relative_to(sources) and re.match(r"\s*#.*\bTAKT_CHECKED\b", line):
        yield "a header must be the same with and without TAKT_CHECKED"
    in_the_core = path.is_relative_to(sources) and part in CORE
    if not in_the_core and path.name != "context.hpp" and THREAD_STATE.search(COMMENT_OR_STRING.sub("", line)):
        yield "a DLL cannot export this_thread: use calling_thread()"
    if part in ABOVE_APP and (word := INSIDES.search(COMMENT_OR_STRING.sub("", line))):
        yield f"{part} may not use {word[1]}: use world_view, world_builder or app_view"
    match = INCLUDE.match(line)
    if not match:
        return
    header, file = match[1], included_file(match[1], line, path, root)
    if file is None:
        if part in CORE and LIBRARIES.match(header):
            yield f"the core needs only the standard library, so it may not include {header}"
        return
    used = part_of(file, root)
    sees_little = part in ABOVE_APP or path in (sources / name for name in INNER_INTERFACE)
    if used in PARTS[PARTS.index(part) + 1 :]:
        yield f"{part} may not include {header}, as {used} comes after it"
    elif sees_little and used in ("ecs", "app") and file.is_relative_to(sources):
        if file.relative_to(sources).as_posix() not in INNER_INTERFACE:
            yield f"{header} is not part of the inner interface of {used}"


def faults(root: Path) -> Iterator[str]:
    for path in sorted([*root.glob("include/takt/**/*.?pp"), *root.glob("src/**/*.?pp")]):
        name, part = path.relative_to(root), part_of(path, root)
        if part is None or part not in PARTS:
            yield f"{name}: {part} is not one of the parts in tools/layers.py"
            continue
        for number, line in enumerate(path.read_text().splitlines(), 1):
            yield from (f"{name}:{number}: {fault}" for fault in line_faults(line, path, part, root))


if __name__ == "__main__":
    sys.exit("\n".join(faults(ROOT)) or 0)
