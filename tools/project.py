"""What the checking scripts share: the project's files, and how a build compiles them."""

import json
import re
import shlex
import subprocess
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Folders of code that is generated, wrong on purpose, or never edited.
NOT_LINTED = {"build", "compile_fail", "released"}
INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^>"]+)[>"]')


def compile_flags(build: Path) -> dict[Path, tuple[str, ...]]:
    """The flags that decide how each source of a configured build is parsed."""
    flags: dict[Path, tuple[str, ...]] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        command = re.sub(r"-isystem\s+", "-isystem", entry["command"])
        kept = (word for word in shlex.split(command) if word.startswith(("-I", "-isystem", "-D", "-fopenmp")))
        flags[Path(entry["file"]).resolve()] = ("-std=c++20", *kept)
    return flags


def all_flags(flags: dict[Path, tuple[str, ...]]) -> tuple[str, ...]:
    """Flags under which every dependency of the build is found."""
    words = (word for each in flags.values() for word in each)
    return tuple(dict.fromkeys(word for word in words if word.startswith(("-std", "-I", "-isystem", "-DBENCH_"))))


def plain_includes(path: Path) -> list[str]:
    """What a file includes in angle brackets, outside any #if."""
    found, depth = [], 0
    for line in path.read_text().splitlines():
        depth += bool(re.match(r"\s*#\s*if", line)) - bool(re.match(r"\s*#\s*endif", line))
        match = INCLUDE.match(line)
        if match and depth == 0 and f"<{match[1]}>" in line:
            found.append(match[1])
    return found


def complaints(command: Sequence[str], text: str = "") -> str:
    """Runs a command with `text` as its input. Returns what it printed if it failed, and otherwise nothing."""
    done = subprocess.run(command, input=text, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    return "" if done.returncode == 0 else done.stdout or f"{command[0]} ended with {done.returncode}\n"
