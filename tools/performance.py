#!/usr/bin/env python3
"""Rewrites the table in docs/performance.md and its chart, from the printed output of several runs of ./dev bench."""

import argparse
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from project import ROOT

ROW = re.compile(r"([a-z]+\.\w+) +(?:\d+ +)?([\d.]+) +([\d.]+) (\S+) +([\d.]+) +([\d.]+) (met|MISSED) +(.*)")
# Another way of doing the row's work with Takt. It has no target.
BESIDE = re.compile(r" +([\d.]+) +([\d.]+) (\S+) +([\d.]+) +\((.*)\)")
TABLE = re.compile(r"\| row \| Takt \|.*?\n\n", re.DOTALL)
CHART_LIMIT = 2.2


@dataclass(frozen=True)
class Result:
    takt: str
    baseline: str
    unit: str
    ratio: float
    target: float | None
    met: bool
    against: str


def read_runs(texts: list[str]) -> dict[str, list[Result]]:
    """Each row's results, lowest ratio first."""
    rows: dict[str, list[Result]] = defaultdict(list)
    name = ""
    for line in "\n".join(texts).splitlines():
        if match := ROW.match(line):
            name, takt, baseline, unit, ratio, target, verdict, against = match.groups()
            rows[name].append(Result(takt, baseline, unit, float(ratio), float(target), verdict == "met", against))
        elif name and (match := BESIDE.match(line)):
            takt, baseline, unit, ratio, way = match.groups()
            rows[f"{name}, {way}"].append(Result(takt, baseline, unit, float(ratio), None, True, way))
        else:
            name = ""
    if not rows or any(len(results) != len(texts) for results in rows.values()):
        raise SystemExit("each run must have a result for each row")
    return {name: sorted(results, key=lambda result: result.ratio) for name, results in rows.items()}


def median(results: list[Result]) -> Result:
    return results[len(results) // 2]


def table(rows: dict[str, list[Result]], clang: dict[str, list[Result]]) -> str:
    if rows.keys() != clang.keys():
        raise SystemExit("the runs of both compilers must have the same rows")
    lines = [
        "| row | Takt | baseline | against | ratio | range | target | | with Clang |",
        "|---|--:|--:|---|--:|--:|--:|---|--:|",
    ]
    for name, results in rows.items():
        row, other = median(results), median(clang[name])
        title, against = ("", f"with {row.against}") if row.target is None else (f"`{name}`", row.against)
        target = "" if row.target is None else f"{row.target:.2f}"
        lines.append(
            f"| {title} | {row.takt} {row.unit} | {row.baseline} | {against} | {row.ratio:.3f} "
            f"| {results[0].ratio:.2f}–{results[-1].ratio:.2f} | {target} | {'' if row.met else '**missed**'} "
            f"| {other.ratio:.3f}{'' if other.met else ' **missed**'} |"
        )
    return "\n".join(lines) + "\n\n"


def chart(rows: dict[str, list[Result]]) -> str:
    left, scale, top, step = 300, 225, 50, 16
    targets = {name: target for name, results in rows.items() if (target := median(results).target) is not None}
    bottom = top + step * len(targets)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="830" height="{bottom + 26}" font-family="sans-serif" '
        'font-size="11"><rect width="100%" height="100%" fill="#fff"/>',
        '<text x="10" y="20" font-size="14">Takt divided by the baseline: shorter is better</text>',
        '<text x="10" y="37" fill="#555">The black mark is the target. Orange bars miss it.</text>',
    ]
    for tick in (0, 0.5, 1, 1.5, 2):
        x = left + tick * scale
        parts.append(f'<path d="M{x:g} {top}V{bottom}" stroke="{"#777" if tick == 1 else "#ddd"}"/>')
        parts.append(f'<text x="{x:g}" y="{bottom + 15}" text-anchor="middle">{tick:g}</text>')
    for i, (name, target) in enumerate(targets.items()):
        row, y = median(rows[name]), top + i * step
        width, mark = min(row.ratio, CHART_LIMIT) * scale, target * scale
        parts += [
            f'<text x="10" y="{y + 12}">{name}</text><text x="140" y="{y + 12}" fill="#555">{row.against}</text>',
            f'<rect x="{left}" y="{y + 3}" width="{width:.1f}" height="10" fill="{"#2b7bba" if row.met else "#e6801a"}"/>',
            f'<path d="M{left + mark:.1f} {y + 1}v14" stroke="#000" stroke-width="2"/>',
            f'<text x="{left + max(width, mark) + 6:.1f}" y="{y + 12}">{row.ratio:.2f}</text>',
        ]
    return "\n".join(parts) + "\n</svg>\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="+", type=Path)
    parser.add_argument("--clang", nargs="+", type=Path, required=True, help="runs of a build made with Clang")
    arguments = parser.parse_args()
    measured = read_runs([run.read_text() for run in arguments.runs])
    with_clang = read_runs([run.read_text() for run in arguments.clang])
    page = ROOT / "docs" / "performance.md"
    text, count = TABLE.subn(lambda _: table(measured, with_clang), page.read_text(), count=1)
    if count == 0:
        raise SystemExit(f"{page} has no table of rows to replace")
    page.write_text(text)
    page.with_suffix(".svg").write_text(chart(measured))
