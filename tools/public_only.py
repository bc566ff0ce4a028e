#!/usr/bin/env python3
"""Checks that the programs and examples use only what a user of Takt may: no takt::detail, and no private header."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from project import INCLUDE, ROOT

# The bare word is refused too, since `using namespace takt` or an alias would hide the rest of the name.
PRIVATE_NAME = re.compile(r"\bdetail\s*::|::\s*detail\b|\bnamespace\s+detail\b|\bTAKT_DETAIL_")


def faults(root: Path) -> Iterator[str]:
    for path in sorted([*root.glob("apps/**/*.?pp*"), *root.glob("examples/**/*.?pp*")]):
        for number, line in enumerate(path.read_text().splitlines(), 1):
            place = f"{path.relative_to(root)}:{number}"
            if include := INCLUDE.match(line):
                if not {"detail", "src"}.isdisjoint(include[1].split("/")):
                    yield f"{place}: {include[1]} is not a public header"
            elif PRIVATE_NAME.search(line):
                yield f"{place}: takt::detail is not for programs and examples"


if __name__ == "__main__":
    sys.exit("\n".join(faults(ROOT)) or 0)
