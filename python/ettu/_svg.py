"""Puts the pieces of Ettu's own board, and its mark for a leap right, on a picture from `chess.svg`."""

import re

import chess
import chess.svg

from . import _native
from ._board import Board

PIECE = re.compile(r'<use href="#(white|black)-(\w+)"[^>]* transform="([^"]*)" />')
PAINT = {
    "white": 'fill="#fffdf7" stroke="#26211d" color="#26211d"',
    "black": 'fill="#37322f" stroke="#12100e" color="#d9d2c7"',
}
LINES = 'stroke-width="3" stroke-linecap="round" stroke-linejoin="round"'
BADGE = (
    '<g class="leap"><circle cx="82" cy="18" r="17" fill="#1b61c5"/>'
    '<use href="#piece-knight" fill="#fff" color="#fff" transform="matrix(.26 0 0 .26 69 4)"/></g>'
)
(SPRITES,) = re.findall(r"<defs>.*</defs>", _native.PIECES_SVG, re.DOTALL)


def redraw(picture: str, board: Board) -> str:
    names = dict(zip(chess.PIECE_NAMES[1:], board._rules.piece_names, strict=True))

    def piece(found: re.Match[str]) -> str:
        side, kind, place = found.groups()
        badge = BADGE if kind == "king" and board.has_leap_right(side == "white") else ""
        man = f'<use href="#piece-{names[kind]}" class="{side}" {PAINT[side]} {LINES}/>'
        return f'<g transform="{place} scale({chess.svg.SQUARE_SIZE / 100})">{man}{badge}</g>'

    return chess.svg.SvgWrapper(PIECE.sub(piece, picture).removesuffix("</svg>") + SPRITES + "</svg>")
