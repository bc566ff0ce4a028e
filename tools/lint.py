#!/usr/bin/env python3
"""Runs clang-tidy over every source once.

Most of clang-tidy's time goes into the standard headers, so the sources of a folder are joined into one translation
unit. Sources that do not compile together are split until they do.
"""

import argparse
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from project import INCLUDE, ROOT, all_flags, compile_flags, complaints, plain_includes

FOLDERS = ["src", "tests", "examples", "apps", "benchmarks", "tools"]


def built_sources(build: Path) -> dict[Path, tuple[str, ...]]:
    """Each source's flags, looking through the unity files that CMake writes."""
    flags = compile_flags(build)
    for path, words in list(flags.items()):
        if path.parent.name == "Unity":
            matches = (INCLUDE.match(line) for line in path.read_text().splitlines())
            flags.update({Path(match[1]).resolve(): words for match in matches if match})
    return flags


def joined(sources: list[Path]) -> str:
    """Programs each get a namespace, as they all define main and often the same components."""
    programs = [source for source in sources if len(sources) > 1 and "int main(" in source.read_text()]
    lines = [f"#include <{name}>" for source in programs for name in plain_includes(source)]
    lines += [f'#include "{source}"' for source in sources if source not in programs]
    lines += [f'namespace program_{i} {{\n#include "{source}"\n}}' for i, source in enumerate(programs)]
    return "\n".join(lines) + "\n"


def lint(sources: list[Path], flags: tuple[str, ...], must_compile: bool = True) -> str:
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as unit:
        unit.write(joined(sources))
        unit.flush()
        errors = complaints(["clang++-19", *flags, "-w", "-Wfatal-errors", "-fsyntax-only", unit.name])
        if not errors:
            config = f"--config-file={ROOT / '.clang-tidy'}"
            return complaints(["clang-tidy-19", "--quiet", config, unit.name, "--", *flags, "-w"])
    if len(sources) > 1:
        half = len(sources) // 2
        return lint(sources[:half], flags, must_compile) + lint(sources[half:], flags, must_compile)
    if must_compile:
        return errors
    print(f"not linted, as it is not in this build and does not compile here: {sources[0].relative_to(ROOT)}")
    return ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder configured with Clang")
    parser.add_argument("prefixes", nargs="*", default=FOLDERS, help="only paths that start so, such as src/jobs")
    parser.add_argument("-j", "--jobs", type=int, default=1)
    arguments = parser.parse_args()

    built = built_sources(arguments.build)
    fallback = all_flags(built)
    groups: dict[tuple[Path, tuple[str, ...], bool], list[Path]] = defaultdict(list)
    for source in sorted(source for folder in FOLDERS for source in (ROOT / folder).rglob("*.cpp")):
        name = source.relative_to(ROOT)
        if str(name).startswith(tuple(arguments.prefixes)) and "compile_fail" not in name.parts:
            groups[source.parent, built.get(source, fallback), source in built].append(source)
    if not groups:
        parser.error("no source starts with " + " or ".join(arguments.prefixes))

    largest_first = sorted(groups.items(), key=lambda group: -sum(source.stat().st_size for source in group[1]))
    with ThreadPoolExecutor(arguments.jobs) as pool:
        runs = [pool.submit(lint, sources, flags, in_build) for (_, flags, in_build), sources in largest_first]
        findings = "".join(run.result() for run in runs)
    print(findings, end="")
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main())
