#!/usr/bin/env python3
"""Draws the sprite sheet of takt-swarm, and writes it to apps/swarm/art in the JSON of Aseprite."""

import json
import math
import struct
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from project import ROOT

Point = tuple[float, float]
Color = tuple[float, float, float]
# Layers from back to front, each a colour and its opacity, at a place measured from the middle of the sprite.
Layers = list[tuple[Color, float]]
Painter = Callable[[float, float], Layers]

WHITE: Color = (255, 255, 255)
GOLD: Color = (255, 196, 84)
MINT: Color = (110, 255, 170)
BROODS: list[Color] = [(30, 205, 255), (255, 60, 150), (135, 100, 255)]
HEADINGS, STROKES = 24, 4
SHEET_WIDTH = 512

# Strokes on a grid of 4 by 6: each pair of digits is a point, and a space lifts the pen.
LETTERS = {
    "A": "060110304146 0444", "B": "06003041423344453606 0333", "C": "4130100105163645", "D": "00304145360600",
    "E": "40000646 0333", "F": "400006 0333", "G": "41301001051636454323", "H": "0006 4046 0343",
    "I": "1030 2026 1636", "J": "4045361605", "K": "0006 40231303 2346", "L": "000646", "M": "0600234046",
    "N": "06004640", "O": "103041453616050110", "P": "06003041433404", "Q": "103041453616050110 2446",
    "R": "06003041423303 2346", "S": "413010010213334445361605", "T": "0040 2026", "U": "000516364540",
    "V": "002640", "W": "0006234640", "X": "0046 4006", "Y": "002340 2326", "Z": "00400646",
    "0": "103041453616050110 2323", "1": "112026 1636", "2": "01103041420646", "3": "01103041423323 334445361605",
    "4": "36300444", "5": "4000023243453606", "6": "30100105163645443303", "7": "004016",
    "8": "13020110304142331304051636454433", "9": "16364541301001021343", ".": "2626", ",": "252617", ":": "2222 2525",
    "-": "1333", "/": "1630", "?": "01103041422324 2626", "'": "2021", "(": "30212536", ")": "10212516", "_": "0646",
    " ": "",
}  # fmt: skip


@dataclass
class Sprite:
    name: str
    width: int
    height: int
    paint: Painter
    milliseconds: int = 100


def to_segment(p: Point, a: Point, b: Point) -> float:
    dx, dy = b[0] - a[0], b[1] - a[1]
    along = min(max(((p[0] - a[0]) * dx + (p[1] - a[1]) * dy) / (dx * dx + dy * dy or 1), 0), 1)
    return math.dist(p, (a[0] + dx * along, a[1] + dy * along))


def to_polygon(p: Point, corners: list[Point]) -> float:
    """Negative inside."""
    edges = list(zip(corners, corners[1:] + corners[:1]))
    crossed = [a for a, b in edges if (a[1] > p[1]) != (b[1] > p[1])
               and p[0] < a[0] + (p[1] - a[1]) * (b[0] - a[0]) / (b[1] - a[1])]  # fmt: skip
    return min(to_segment(p, a, b) for a, b in edges) * (-1 if len(crossed) % 2 else 1)


def mirrored(half: list[Point]) -> list[Point]:
    return half + [(x, -y) for x, y in reversed(half) if y != 0]


def solid(distance: float) -> float:
    return min(max(0.5 - distance, 0), 1)


def halo(distance: float, reach: float) -> float:
    return min(max(1 - distance / reach, 0), 1) ** 2


def paler(color: Color, amount: float) -> Color:
    r, g, b = (part + (255 - part) * amount for part in color)
    return r, g, b


def agent(color: Color, heading: float, stroke: float, x: float, y: float) -> Layers:
    p = (x * math.cos(heading) + y * math.sin(heading), y * math.cos(heading) - x * math.sin(heading))
    body = to_polygon(p, mirrored([(5.2, 0), (-3.9 + stroke * 0.6, 2.8 + stroke), (-1.7, 0)]))
    glow = halo(math.hypot(x, y), 9.5) * 0.42
    return [(color, glow), (color, solid(body)), (paler(color, 0.85), halo(math.dist(p, (1.6, 0)), 3.2))]


def ember(color: Color, x: float, y: float) -> Layers:
    distance = math.hypot(x, y)
    return [(color, halo(distance, 6) * 0.8), (paler(color, 0.85), solid(distance - 1.3))]


def ship(x: float, y: float) -> Layers:
    hull = to_polygon((x, y), mirrored([(22, 0), (8, 6), (0, 8), (5, 15), (-15, 18), (-9, 8), (-14, 5), (-11, 0)]))
    cockpit = to_polygon((x, y), mirrored([(12, 0), (1, 3), (-5, 0)]))
    plating: Color = (225, 215, 205) if y > 0 else (150, 140, 155)
    return [(GOLD, halo(hull, 9) * 0.6), (GOLD, solid(hull)), (plating, solid(hull + 1.8)),
            ((40, 30, 40), solid(cockpit - 1.2)), (GOLD, solid(cockpit))]  # fmt: skip


def drone(x: float, y: float) -> Layers:
    distance = math.hypot(x, y)
    return [(GOLD, halo(distance, 16) * 0.9), (paler(GOLD, 0.6), solid(abs(distance - 7) - 0.7)),
            (WHITE, solid(distance - 3))]  # fmt: skip


def shot(x: float, y: float) -> Layers:
    distance, tail = to_segment((x, y), (-18, 0), (16, 0)), min(max((x + 22) / 34, 0), 1)
    return [((255, 150, 40), halo(distance, 7) * tail), (paler(GOLD, 0.8), solid(distance - 1.3 * tail) * tail)]


def gem(turn: float, x: float, y: float) -> Layers:
    body = to_polygon((y, x), mirrored([(7, 0), (0, 1.5 + 3.5 * abs(math.cos(turn))), (-7, 0)]))
    facet = paler(MINT, 0.75) if x < 3 * math.sin(2 * turn) else MINT
    return [(MINT, halo(math.hypot(x, y), 12) * 0.6), (facet, solid(body))]


def burst(color: Color, age: float, x: float, y: float) -> Layers:
    distance = math.hypot(x, y)
    ring = halo(abs(distance - 3 - 9 * math.sqrt(age)), 2.6) * (1 - age) * 0.8
    return [(color, halo(distance, 15) * (1 - age) ** 2), (paler(color, 0.4), ring),
            (WHITE, halo(distance, 8) * (1 - age) ** 3)]  # fmt: skip


def glow(x: float, y: float) -> Layers:
    return [(WHITE, halo(math.hypot(x, y) ** 2, 31**2) * halo(math.hypot(x, y), 60))]


def letter(strokes: str, scale: float, weight: float, x: float, y: float) -> Layers:
    distance = math.inf
    for stroke in strokes.split():
        points = [((int(i) - 2) * scale, (int(j) - 3) * scale) for i, j in zip(stroke[::2], stroke[1::2])]
        distance = min(distance, *(to_segment((x, y), a, b) for a, b in zip(points, points[1:])))
    return [(WHITE, solid(distance - weight))]


def sprites() -> Iterator[Sprite]:
    """Those that share a name are the frames of an animation. Headings are baked, as a CPU is slow to turn sprites."""
    yield Sprite("ship", 64, 64, ship)
    yield Sprite("glow", 64, 64, glow)
    yield Sprite("drone", 32, 32, drone)
    for brood, color in enumerate(BROODS):
        for step in range(6):
            yield Sprite(f"burst{brood}", 30, 30, partial(burst, color, step / 6), 45)
    for step in range(6):
        yield Sprite("gem", 24, 24, partial(gem, step * math.pi / 6))
    for character, strokes in LETTERS.items():
        yield Sprite(f"large_{character}", 23, 36, partial(letter, strokes, 4, 1.4))
    for color in BROODS:
        for heading in range(HEADINGS):
            for step in range(STROKES):
                stroke = 0.8 * math.sin(step * math.tau / STROKES)
                yield Sprite("agent", 16, 16, partial(agent, color, heading * math.tau / HEADINGS, stroke))
    for character, strokes in LETTERS.items():
        yield Sprite(f"small_{character}", 9, 15, partial(letter, strokes, 1.5, 0.62))
    yield Sprite("shot", 48, 14, shot)
    for color in BROODS:
        yield Sprite("ember", 12, 12, partial(ember, color))


def flatten(layers: Layers) -> bytes:
    color, alpha = layers[0]
    for over, opacity in layers[1:]:
        alpha += opacity * (1 - alpha)
        r, g, b = (old + (new - old) * opacity / (alpha or 1) for old, new in zip(color, over))
        color = r, g, b
    return bytes(round(part) for part in (*color, alpha * 255))


def png(rows: list[bytearray]) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", SHEET_WIDTH, len(rows), 8, 6, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + row for row in rows), 9)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def main() -> None:
    rows: list[bytearray] = []
    frames: list[str] = []
    runs: dict[str, list[int]] = {}
    left = top = 0
    for sprite in sprites():
        if left + sprite.width > SHEET_WIDTH:
            left, top = 0, len(rows)
        rows += [bytearray(4 * SHEET_WIDTH) for _ in range(top + sprite.height + 1 - len(rows))]
        for y in range(sprite.height):
            places = ((x + 0.5 - sprite.width / 2, y + 0.5 - sprite.height / 2) for x in range(sprite.width))
            rows[top + y][4 * left : 4 * (left + sprite.width)] = b"".join(flatten(sprite.paint(*p)) for p in places)
        runs.setdefault(sprite.name, []).append(len(frames))
        area = {"x": left, "y": top, "w": sprite.width, "h": sprite.height}
        frames.append(json.dumps({"filename": sprite.name, "frame": area, "duration": sprite.milliseconds}))
        left += sprite.width + 1

    tags = [{"name": name, "from": run[0], "to": run[-1]} | ({"repeat": "1"} if "burst" in name else {})
            for name, run in runs.items() if "_" not in name]  # fmt: skip
    folder = ROOT / "apps" / "swarm" / "art"
    (folder / "swarm.png").write_bytes(png(rows))
    meta = json.dumps({"image": "swarm.png", "frameTags": tags})
    (folder / "swarm.json").write_text('{"frames": [\n' + ",\n".join(frames) + '\n],\n"meta": ' + meta + "}\n")


if __name__ == "__main__":
    main()
