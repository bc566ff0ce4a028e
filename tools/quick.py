#!/usr/bin/env python3
"""Builds, tests, formats and lints what differs from a commit, whether or not it is committed."""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from project import ROOT
from selection import CODE, Target, Test, select


def changed_files(root: Path, commit: str) -> set[Path]:
    """Both names of a moved file, and new files that git does not ignore."""
    names: list[str] = []
    for query in (["diff", "--name-only", "--no-renames", "-z", commit, "--"], ["ls-files", "-oz", "--exclude-standard"]):
        names += subprocess.check_output(["git", *query], cwd=root, text=True).split("\0")
    return {root / name for name in names if name}


def paths_in(root: Path, text: str) -> frozenset[Path]:
    return frozenset(map(Path, re.findall(re.escape(str(root)) + r'(?:/[^";\\\n]*|(?="))', text)))


def read_targets(root: Path, build: Path) -> dict[str, Target]:
    """What the tests and the unoptimised benchmarks need, from the reply of CMake's file API."""
    reply = build / ".cmake/api/v1/reply"
    index = json.loads(max(reply.glob("index-*.json")).read_text())
    model = json.loads((reply / index["reply"]["codemodel-v2"]["jsonFile"]).read_text())
    listed = {each["id"]: each for each in model["configurations"][0]["targets"]}
    targets: dict[str, Target] = {}
    pending = [key for key, each in listed.items() if each["name"] in ("takt_tests", "bench_unoptimised")]
    while pending:
        entry = listed[pending.pop()]
        if entry["name"] in targets:
            continue
        target = json.loads((reply / entry["jsonFile"]).read_text())
        needs = [each["id"] for each in target.get("dependencies", [])]
        defines = (each["define"] for group in target.get("compileGroups", []) for each in group.get("defines", []))
        targets[entry["name"]] = Target(
            root / target["paths"]["source"],
            paths_in(root, "\n".join(defines)) | {(root / each["path"]).resolve() for each in target.get("sources", [])},
            frozenset(build / each["path"] for each in target.get("artifacts", [])),
            frozenset(listed[key]["name"] for key in needs),
        )
        pending += needs
    return targets


def read_tests(root: Path, build: Path, folder: Path = Path()) -> dict[str, Test]:
    """From CTest's own files, since its JSON leaves out the command of a program that is not built yet."""
    text = (build / folder / "CTestTestfile.cmake").read_text()
    found = re.findall(r"^add_test\((?:\[=+\[)?([^] ]+)\S* (.*)", text, re.MULTILINE)
    tests = {name: Test(root / folder, paths_in(root, command)) for name, command in found}
    for child in re.findall(r'^subdirs\("(.*)"\)', text, re.MULTILINE):
        tests |= read_tests(root, build, folder / child)
    return tests


def configure(root: Path, build: Path, arguments: Sequence[str]) -> None:
    query = build / ".cmake/api/v1/query"
    query.mkdir(parents=True, exist_ok=True)
    (query / "codemodel-v2").touch()
    subprocess.run(["cmake", *arguments], cwd=root, stdout=subprocess.DEVNULL, check=True)


def step(title: str, *command: str | Path) -> bool:
    print(f"quick: {title}", flush=True)
    passed = subprocess.run(command, cwd=ROOT, check=False).returncode == 0
    if not passed:
        print(f"quick: FAILED: {title}", flush=True)
    return passed


def check(commit: str, jobs: str, only_list: bool) -> bool:
    changed = changed_files(ROOT, commit)
    if not changed:
        print(f"quick: nothing differs from {commit}")
        return True
    build = ROOT / "build/quick"
    configure(ROOT, build, ["--preset", "quick"])
    chosen = select(ROOT, changed, read_targets(ROOT, build), read_tests(ROOT, build))
    sources = sorted(str(path.relative_to(ROOT)) for path in chosen.lint)
    if only_list:
        for title, names in (("build", chosen.targets), ("test", chosen.tests), ("lint", sources)):
            print(f"{title}:", *sorted(names))
        return True

    passed = [step("layers", "./dev", "check", "layers")]
    if code := [path for path in sorted(changed) if path.suffix in CODE and path.is_file()]:
        passed.append(step("format", "clang-format-19", "--dry-run", "--Werror", *code))
    if any(path.suffix in (".py", ".sh") or path in (ROOT / "dev", ROOT / ".ci/run") for path in changed):
        passed.append(step("scripts", "./dev", "check", "scripts"))
    if chosen.targets and not step("build", "cmake", "--build", build, "-j", jobs, "--target", *sorted(chosen.targets)):
        return False
    if chosen.tests:
        pattern = "^(" + "|".join(map(re.escape, sorted(chosen.tests))) + ")$"
        passed.append(step("test", "ctest", "--preset", "quick", "-j", jobs, "-R", pattern))
    if sources:
        passed.append(step("lint", sys.executable, "-B", "tools/lint.py", "-j", jobs, build, *sources))
    outcome = "passed" if all(passed) else "FAILED"
    print(f"quick: {outcome}; files: {len(changed)}, tests: {len(chosen.tests)}, linted sources: {len(sources)}")
    return all(passed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="./dev quick", description=__doc__)
    parser.add_argument("commit", nargs="?", default="HEAD")
    parser.add_argument("--list", action="store_true", help="only print what would be built, tested and linted")
    parser.add_argument("-j", "--jobs", type=int, default=1)
    options = parser.parse_args()
    try:
        sys.exit(0 if check(options.commit, str(options.jobs), options.list) else 1)
    except subprocess.CalledProcessError as failure:
        sys.exit(f"quick: failed: {' '.join(failure.cmd)}")
