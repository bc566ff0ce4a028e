#!/usr/bin/env python3
"""Runs clang-tidy over every source once.

Most of clang-tidy's time goes into the standard headers, so the sources under each top folder are joined into one
translation unit. That also finds two private types of one name. If they do not compile together, those with errors
are linted apart and the rest again, which is slow: rename what clashes, or list the file in APART.
"""

import argparse
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from project import NOT_LINTED, ROOT, compile_flags, complaints, plain_includes

FOLDERS = ["src", "tests", "examples", "apps", "benchmarks", "tools"]
# These clash with others on purpose, or must stand in the global namespace.
APART: tuple[str, ...] = ("tests/app/plugin/plugin.cpp", "tests/state/save/save_allocation.cpp", "examples/tween_glm.cpp", "examples/mujoco.cpp", "benchmarks/compile/", "benchmarks/net/")
# performance-unnecessary-value-param walks the whole unit for each of its many findings in CLI11's headers.
APART += ("apps/common/command_line.cpp",)
# A program is linted inside a namespace, where these would not find their own headers' names.
APART += ("apps/state/main.cpp", "benchmarks/explorer/")
# These compile only for the browser.
WEB = ("src/ext/web/", "apps/swarm/web/", "tests/ext/web/")


def joined(sources: list[Path]) -> str:
    """Programs each get a namespace, as they all define main and often the same components."""
    programs = [source for source in sources if len(sources) > 1 and "int main(" in source.read_text()]
    lines = [f"#include <{name}>" for source in programs for name in plain_includes(source)]
    lines += [f'#include "{source}"' for source in sources if source not in programs]
    lines += [f'namespace program_{i} {{\n#include "{source}"\n}}' for i, source in enumerate(programs)]
    return "\n".join(lines) + "\n"


def lint(sources: list[Path], flags: tuple[str, ...]) -> str:
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as unit:
        unit.write(joined(sources))
        unit.flush()
        config = f"--config-file={ROOT / '.clang-tidy'}"
        findings = complaints(["clang-tidy-19", "--quiet", config, unit.name, "--", *flags, "-w"])
    clashes = [line for line in findings.splitlines() if "[clang-diagnostic-error]" in line]
    if not clashes or len(sources) == 1:
        return findings
    print(f"splitting {len(sources)} sources, because of: {clashes[0]}", flush=True)
    blamed = [source for source in sources if any(line.startswith(f"{source}:") for line in clashes)]
    apart = blamed if 0 < len(blamed) < len(sources) else sources[len(sources) // 2 :]
    return lint([source for source in sources if source not in apart], flags) + lint(apart, flags)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder configured with Clang")
    parser.add_argument("prefixes", nargs="*", default=FOLDERS, help="only paths that start so, such as src/jobs")
    parser.add_argument("-j", "--jobs", type=int, default=1)
    parser.add_argument("--emscripten", type=Path, help="its folder: lint what is for the browser, in place of the rest")
    arguments = parser.parse_args()

    flags = tuple(dict.fromkeys(word for each in compile_flags(arguments.build).values() for word in each))
    if arguments.emscripten:
        sysroot = arguments.emscripten / "cache" / "sysroot"
        flags += ("--target=wasm32-unknown-emscripten", f"--sysroot={sysroot}", f"-isystem{sysroot}/include/compat")
    groups: dict[str, list[Path]] = defaultdict(list)
    for source in sorted(source for folder in FOLDERS for source in (ROOT / folder).rglob("*.cpp")):
        name = source.relative_to(ROOT)
        if str(name).startswith(WEB) != bool(arguments.emscripten):
            continue
        if str(name).startswith(tuple(arguments.prefixes)) and NOT_LINTED.isdisjoint(name.parts):
            groups[str(name) if str(name).startswith(APART) else name.parts[0]].append(source)
    if not groups:
        parser.error("no source starts with " + " or ".join(arguments.prefixes))

    largest_first = sorted(groups.values(), key=lambda group: -sum(source.stat().st_size for source in group))
    with ThreadPoolExecutor(arguments.jobs) as pool:
        runs = [pool.submit(lint, sources, flags) for sources in largest_first]
        findings = "".join(run.result() for run in runs)
    print(findings, end="")
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main())
