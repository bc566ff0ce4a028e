#!/usr/bin/env python3
"""Checks that each public header compiles alone without a warning, and after the macros of Qt, Unreal and windows.h."""

import argparse
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from project import ROOT, all_flags, compile_flags, complaints, plain_includes

WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]
OBJECT_MACROS = "emit signals slots foreach forever near far small interface IN OUT ERROR DELETE OPTIONAL PI".split()
FUNCTION_MACROS = "check checkf verify ensure min max TEXT".split()


def after_macros(headers: list[Path]) -> str:
    """Other libraries come first, since they need not survive the macros, and libstdc++ would undefine min and max.

    Each macro expands to an error: many of the real ones expand to nothing, which can compile and mean something else.
    """
    foreign = {name for header in headers for name in plain_includes(header) if not name.startswith("takt/")}
    lines = [f"#include <{name}>" for name in sorted(foreign)]
    lines += [f"#undef {name}\n#define {name} @" for name in OBJECT_MACROS]
    lines += [f"#undef {name}\n#define {name}(...) @" for name in FUNCTION_MACROS]
    lines += [f'#include "{header}"' for header in headers]
    return "\n".join(lines) + "\n"


def faults(include: Path, flags: tuple[str, ...], jobs: int) -> list[str]:
    headers = sorted(include.rglob("*.hpp"))
    public = [header for header in headers if "detail" not in header.relative_to(include).parts]
    cases = [(f"after the macros, with {each}", each, after_macros(headers)) for each in ("g++", "clang++-19")]
    cases += [(f"{header.relative_to(include)} alone", "clang++-19", f'#include "{header}"\n') for header in public]

    def check(case: tuple[str, str, str]) -> str:
        title, compiler, text = case
        errors = complaints([compiler, *flags, *WARNINGS, "-fsyntax-only", "-xc++", "-"], text)
        return errors and f"--- {title}\n{errors}"

    with ThreadPoolExecutor(jobs) as pool:
        return [errors for errors in pool.map(check, cases) if errors]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a configured build folder")
    parser.add_argument("-j", "--jobs", type=int, default=1)
    arguments = parser.parse_args()
    sys.exit("".join(faults(ROOT / "include", all_flags(compile_flags(arguments.build)), arguments.jobs)) or 0)
