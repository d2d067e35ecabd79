"""What python-chess cannot learn from a board's class. Each wrapper leaves every other game as it was."""

import functools
from typing import Any

import chess.engine
import chess.pgn
import chess.polyglot
import chess.svg
import chess.variant

from . import _native
from ._board import Board, class_for
from ._svg import redraw

_setoption = chess.engine.UciProtocol._setoption
_setup = chess.pgn.Game.setup
_variant = chess.pgn.Headers.variant
_hash_castling = chess.polyglot.ZobristHasher.hash_castling
_draw = chess.svg.board
# Every `board()` of a game's nodes asks again.
_rules_of_tags = functools.lru_cache(_native.rules_of_tags)


def install() -> None:
    chess.variant.VARIANTS.extend(class_for(Board, game) for game in _native.GAMES)
    chess.engine.UciProtocol._setoption = setoption  # type: ignore[method-assign]
    chess.pgn.Game.setup = setup  # type: ignore[method-assign]
    chess.pgn.Headers.variant = variant  # type: ignore[method-assign]
    chess.polyglot.ZobristHasher.hash_castling = hash_castling  # type: ignore[method-assign]
    chess.svg.board = draw


def _is_ours(rules: object) -> bool:
    return str(rules).split(",")[0].strip().lower() in _native.GAMES


def setoption(self: chess.engine.UciProtocol, name: str, value: chess.engine.ConfigValue) -> None:
    """With the board's game go its house rules, in place of any that the engine had."""
    if name != "UCI_Variant" or not _is_ours(value):
        return _setoption(self, name, value)
    game, *changes = str(value).split(",")
    _setoption(self, name, game)
    has_preset = (name for name in _native.SWITCHES if name in self.options and self.options[name].default == "preset")
    # An engine that lacks a house rule's option raises here.
    for switch, choice in (dict.fromkeys(has_preset, "preset") | dict(it.split("=") for it in changes)).items():
        _setoption(self, switch, choice)


@functools.wraps(_setup)
def setup(self: chess.pgn.Game, board: chess.Board | str) -> None:
    was_ours = _is_ours(self.headers.get("Variant"))
    _setup(self, board)
    if was_ours or isinstance(board, Board):
        self.headers.pop("Rules", None)
    if isinstance(board, Board) and "," in board.rules:
        self.headers["Variant"], self.headers["Rules"] = board.rules.split(",", 1)


def variant(self: chess.pgn.Headers) -> type[chess.Board]:
    tags = {name.lower(): value for name, value in self.items()}
    game, house_rules = tags.get("variant", ""), tags.get("rules", "")
    if _is_ours(game) or _is_ours(house_rules) and not game:
        return class_for(Board, _rules_of_tags(game, house_rules))
    return _variant(self)


def hash_castling(self: chess.polyglot.ZobristHasher, board: chess.Board) -> int:
    """The leap rights have the keys of the FEN's `K` and `k`."""
    if not isinstance(board, Board):
        return _hash_castling(self, board)
    return self.array[768] * board.has_leap_right(chess.WHITE) ^ self.array[770] * board.has_leap_right(chess.BLACK)


@functools.wraps(_draw)
def draw(board: chess.BaseBoard | None = None, **options: Any) -> str:
    picture = _draw(board, **options)
    return redraw(picture, board) if isinstance(board, Board) else picture
