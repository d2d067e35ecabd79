"""Draws the diagrams of docs/first-game.md again, with the board's own pieces and the engine's own moves."""

import argparse
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FILES = "abcdefgh"
# The rules, the position, and the squares of the pieces whose moves are marked.
DIAGRAMS = {
    "leap": ("shatren", "k7/8/5p2/8/4K3/8/8/8 w Kk -", "e4"),
    "escape": ("chadarangam", "4k3/8/8/8/8/8/5PPP/r5K1 w K -", "g1"),
    "stalemate": ("chadarangam", "k7/P7/1K6/8/8/8/8/8 b - -", ""),
    "lone-knight": ("shatren", "8/8/8/8/8/8/8/K3k2N w Kk -", ""),
    "bare-king": ("shatren", "8/8/8/8/8/4k3/QB6/K7 b k -", "e3"),
    "rooks-pawn": ("chadarangam", "8/8/8/8/8/2k5/7P/K7 w - -", ""),
    "two-knights": ("chadarangam", "8/8/8/8/8/8/5k2/KN4N1 w k -", ""),
    "ferz-and-alfil": ("shatranj", "3k4/8/8/8/6P1/2Q2B2/8/K7 w - -", "c3 f3"),
    "dilaram": ("shatranj", "1r4k1/8/5PP1/K7/6NR/7B/1r6/7R w - -", ""),
    "diamond": ("shatranj", "8/8/8/3k4/8/1KQ5/8/q7 w - -", ""),
}
CHESS_PIECES = {"k": "king", "q": "queen", "r": "rook", "b": "bishop", "n": "knight", "p": "pawn"}
SHATRANJ_PIECES = CHESS_PIECES | {"q": "ferz", "b": "alfil"}
HEAD = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="-50 -50 900 900" width="320" height="320">
<style>
.white, .black { stroke-width: 3; stroke-linecap: round; stroke-linejoin: round }
.white { fill: #fffdf7; stroke: #26211d; color: #26211d }
.black { fill: #37322f; stroke: #12100e; color: #d9d2c7 }
.leap { fill: #1b61c5 } .step { fill: #26211d; opacity: .5 }
text { fill: #eedcbb; font: 32px sans-serif; text-anchor: middle }
</style>
<path d="M-50-50h900v900H-50z" fill="#59402b"/><path d="M0 0h800v800H0z" fill="#eedcbb"/>
<path d="M100 50h700M0 150h700M100 250h700M0 350h700M100 450h700M0 550h700M100 650h700M0 750h700"
  stroke="#b08a62" stroke-width="100" stroke-dasharray="100"/>"""
BADGE = """<circle class="leap" cx="82" cy="18" r="17"/>
<use href="#piece-knight" fill="#fff" transform="matrix(.26 0 0 .26 69 4)"/>"""
STEP = '<circle class="step" cx="50" cy="50" r="13"/>'
LEAP = '<path class="leap" d="M50 28l22 22-22 22-22-22z"/>'


def on(square: str, drawing: str) -> str:
    return f'<g transform="translate({FILES.index(square[0]) * 100} {(8 - int(square[1])) * 100})">{drawing}</g>'


def definitions(body: str) -> str:
    """The board's drawings, without the pieces that `body` does not use."""
    sprites = (ROOT / "crates/web/page/pieces.svg").read_text()
    defs = sprites[sprites.index("<defs>") : sprites.index("</svg>")].strip()
    return re.sub(r'(?s)\s*<g id="(piece-\w+)">.*?</g>', lambda piece: piece[0] if piece[1] in body else "", defs)


def draw(ettu: Path, rules: str, fen: str, movers: str) -> str:
    placement, _, rights, _ = fen.split()
    letters = re.sub(r"\d", lambda gap: " " * int(gap[0]), placement).replace("/", "")
    squares = [file + rank for rank in "87654321" for file in FILES]
    men = {square: letter for square, letter in zip(squares, letters, strict=True) if letter != " "}

    names = SHATRANJ_PIECES if rules == "shatranj" else CHESS_PIECES
    parts = []
    for index, file in enumerate(FILES):
        middle = index * 100 + 50
        parts.append(f'<text x="{middle}" y="835">{file}</text><text x="-25" y="{middle + 11}">{8 - index}</text>')
    for square, letter in men.items():
        man = f'<use href="#piece-{names[letter.lower()]}" class="{"white" if letter.isupper() else "black"}"/>'
        parts.append(on(square, man + (BADGE if letter in rights else "")))
    for mover in movers.split():
        moves = subprocess.check_output([ettu, "perft", "1", "--variant", rules, "--fen", fen], text=True)
        for square in sorted(re.findall(rf"^{mover}(..):", moves, re.MULTILINE)):
            is_step = all(abs(ord(start) - ord(end)) <= 1 for start, end in zip(mover, square, strict=True))
            parts.append(on(square, STEP if is_step else LEAP))
    body = "\n".join(parts)
    return "\n".join([HEAD, definitions(body), body, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ettu", type=Path)
    ettu = parser.parse_args().ettu
    for name, diagram in DIAGRAMS.items():
        (ROOT / f"docs/images/{name}.svg").write_text(draw(ettu, *diagram))


if __name__ == "__main__":
    main()
