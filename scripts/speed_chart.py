#!/usr/bin/env python3
"""Draws the race's table as a chart: speed_chart.py build/bench/race/table.md >docs/speed.svg

Each row that has a peer is a pair of bars, scaled so that the slower is full length.
"""

import sys
from html import escape
from pathlib import Path
from typing import NamedTuple

PEERS = ("OGRE", "LuaJIT")
WIDTH, MARGIN, TOP, ROW_HEIGHT = 760, 20, 64, 46
BARS_LEFT, BAR_LENGTH, BAR_HEIGHT = 250, 290, 14

# It has its own background, since a page's theme need not be the system's.
STYLE = """
svg { font: 13px system-ui, sans-serif; }
.paper { fill: #ffffff; } text { fill: #1f2328; } .quiet { fill: #59636e; }
.keel { fill: #0969da; } .peer { fill: #afb8c1; } .strong { font-weight: 600; }
@media (prefers-color-scheme: dark) {
  .paper { fill: #0d1117; } text { fill: #e6edf3; } .quiet { fill: #9198a1; }
  .keel { fill: #4493f8; } .peer { fill: #59636e; }
}
"""


class Row(NamedTuple):
    work: str
    keel: str  # A number and its unit, as is `theirs`.
    peer: str
    theirs: str
    ratio: str


def read_rows(table: str) -> list[Row]:
    lines = ([cell.strip() for cell in line.split("|")[1:6]] for line in table.splitlines())
    return [Row(*cells) for cells in lines if len(cells) == 5 and cells[2] in PEERS and all(cells)]


def amount(figure: str) -> float:
    return float(figure.split()[0])


def text(x: float, y: float, words: str, style: str = "", anchor: str = "start") -> str:
    place = f'x="{x:g}" y="{y:g}" text-anchor="{anchor}"'
    return f'<text {place} class="{style}">{escape(words)}</text>'


def bar(y: int, share: float, style: str, label: str) -> list[str]:
    length = max(round(share * BAR_LENGTH, 1), 1)
    return [
        f'<rect x="{BARS_LEFT}" y="{y}" width="{length:g}" height="{BAR_HEIGHT}" class="{style}"/>',
        text(BARS_LEFT + length + 6, y + 12, label, "quiet" if style == "peer" else ""),
    ]


def draw_row(row: Row, y: int) -> list[str]:
    slower = max(amount(row.keel), amount(row.theirs))
    middle = y + BAR_HEIGHT + 6
    return [
        text(MARGIN, middle, row.work),
        *bar(y, amount(row.keel) / slower, "keel", f"Keel {row.keel}"),
        *bar(y + BAR_HEIGHT + 2, amount(row.theirs) / slower, "peer", f"{row.peer} {row.theirs}"),
        text(WIDTH - MARGIN, middle, f"{row.ratio}\u00d7", "strong", "end"),
    ]


def draw(rows: list[Row]) -> str:
    height = TOP + ROW_HEIGHT * len(rows) + 4
    title = "Processor time of Keel and its peers"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        f'viewBox="0 0 {WIDTH} {height}" role="img">',
        f"<title>{title}</title>",
        f"<style>{STYLE}</style>",
        f'<rect width="{WIDTH}" height="{height}" rx="6" class="paper"/>',
        text(MARGIN, 28, title, "strong"),
        text(MARGIN, 46, "Shorter is better. Each pair has its own scale.", "quiet"),
        text(WIDTH - MARGIN, 46, "Times as fast", "quiet", "end"),
    ]
    for index, row in enumerate(rows):
        parts += draw_row(row, TOP + ROW_HEIGHT * index)
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    try:
        rows = read_rows(Path(sys.argv[1]).read_text(encoding="utf-8"))
    except OSError as error:
        sys.exit(f"{sys.argv[1]}: {error.strerror}; `make bench` writes the table")
    if not rows:
        sys.exit(f"{sys.argv[1]}: no row has figures for both Keel and a peer")
    sys.stdout.buffer.write(draw(rows).encode())


if __name__ == "__main__":
    main()
