"""Works out which targets, tests and sources a set of changed files can affect. quick.py acts on the answer."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from project import INCLUDE, NOT_LINTED

CODE = (".cpp", ".hpp")
# Where an include is looked for, after the folder of the file that has it.
INCLUDE_FOLDERS = ("include", "src", "tests", "apps", "benchmarks")
# These decide how everything is built.
GLOBAL = ("CMakeLists.txt", "CMakePresets.json", "cmake")


@dataclass(frozen=True)
class Target:
    folder: Path
    """Holds the CMakeLists.txt that declares it."""
    inputs: frozenset[Path]
    """Its sources, and the paths in its compile definitions."""
    outputs: frozenset[Path] = frozenset()
    needs: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Test:
    folder: Path
    inputs: frozenset[Path]
    """The paths in its command."""


@dataclass(frozen=True)
class Selection:
    targets: set[str]
    tests: set[str]
    lint: set[Path]


def includers(root: Path, files: set[Path]) -> dict[Path, set[Path]]:
    """For each of `files`, those that include it, under any #if. A file that is gone is still included."""
    found: dict[Path, set[Path]] = defaultdict(set)
    for file in filter(Path.is_file, files):
        for match in filter(None, map(INCLUDE.match, file.read_text().splitlines())):
            for folder in (file.parent, *(root / name for name in INCLUDE_FOLDERS)):
                if (header := (folder / match[1]).resolve()) in files:
                    found[header].add(file)
                    break
    return found


def reach(start: Iterable[Path], users: dict[Path, set[Path]]) -> list[Path]:
    """`start` and all that includes it at any remove, the nearest first."""
    order = sorted(start)
    seen = set(order)
    for file in order:
        new = users.get(file, set()) - seen
        seen |= new
        order += sorted(new)
    return order


def to_lint(root: Path, changed: set[Path], users: dict[Path, set[Path]]) -> set[Path]:
    """Each changed source, and for a changed header the nearest source that includes it from each top folder."""
    chosen: set[Path] = set()
    for file in changed:
        nearest: dict[str, Path] = {}
        for source in reach([file], users):
            top, *rest = source.relative_to(root).parts
            if source.suffix == ".cpp" and source.is_file() and NOT_LINTED.isdisjoint([top, *rest]):
                nearest.setdefault(top, source)
        chosen.update(nearest.values())
    return chosen


def select(root: Path, changed: set[Path], targets: dict[str, Target], tests: dict[str, Test]) -> Selection:
    """All paths are absolute, and generated files lie under root/build."""
    declared: list[Target | Test] = [*targets.values(), *tests.values()]
    named = {path for each in declared for path in each.inputs}
    in_tree = {path for folder in (*INCLUDE_FOLDERS, "examples") for path in (root / folder).rglob("*.?pp")}
    users = includers(root, {path for path in in_tree | named | changed if path.suffix in CODE})
    code = {path for path in changed if path.suffix in CODE}
    touched = {root, *changed, *reach(code, users)}  # What is given the root may read any file.

    # A file that is not code affects what is declared in the nearest folder above it, unless something names it.
    folders: set[Path] = set()
    homes = {each.folder for each in declared} - {root}
    pages: list[str] = []
    for path in changed - code:
        if path.relative_to(root).parts[0] in GLOBAL:
            folders.add(root)
        elif path.suffix == ".md":
            pages.append("doc_" + re.sub(r"\W", "_", path.stem).lower())
        elif path not in named:
            folders.update([parent for parent in path.parents if parent in homes][:1])

    def is_affected(name: str, each: Target | Test) -> bool:
        return (
            not each.inputs.isdisjoint(touched)
            or any(each.folder.is_relative_to(folder) for folder in folders)
            or name.rstrip("0123456789").removesuffix("_") in pages
        )

    stale = {name for name, target in targets.items() if is_affected(name, target)}
    while more := {name for name, target in targets.items() if target.needs & stale} - stale:
        stale |= more
    touched |= {output for name in stale for output in targets[name].outputs}
    chosen = {name for name, test in tests.items() if is_affected(name, test)}

    # A test that is chosen for its script or its data still needs its program.
    wanted = {path for name in chosen for path in tests[name].inputs}
    to_build = {name for name, target in targets.items() if target.outputs and (name in stale or target.outputs & wanted)}
    return Selection(to_build, chosen, to_lint(root, code, users))
