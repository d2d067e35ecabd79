"""PGN by the engine's own reader."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING

import chess
import chess.pgn

from . import _native
from ._board import Board

if TYPE_CHECKING:
    from ._native import _Game

CHUNK = 1 << 16
SPELLINGS = {name.lower(): name for name in [*chess.pgn.TAG_ROSTER, "Variant", "Rules", "FEN", "SetUp"]}


def read_games(
    source: str | os.PathLike[str] | IO[str] | IO[bytes], rules: str | None = None
) -> Iterator[chess.pgn.Game]:
    """The games of a PGN file, given by its path or open, one by one. *rules* overrule what the tags say.

    As in python-chess, a faulty game comes with `errors`, which are also logged. A file that is not text raises.
    """
    with contextlib.ExitStack() as stack:
        file = stack.enter_context(open(source, "rb")) if isinstance(source, str | os.PathLike) else source

        def next_chunk() -> bytes:
            chunk = file.read(CHUNK)
            return chunk.encode(errors="surrogateescape") if isinstance(chunk, str) else chunk

        name = str(getattr(file, "name", "PGN")).encode(errors="replace").decode()
        yield from map(_build, _native.Games(next_chunk, name, rules))


def _build(entry: _Game) -> chess.pgn.Game:
    builder = chess.pgn.GameBuilder()
    builder.begin_game()
    game = builder.result()
    tags: dict[str, str] = {}
    for name, value in entry["tags"]:
        tags.setdefault(SPELLINGS.get(name.lower(), name), value)
    for name, value in (tags | {"Result": entry["result"]}).items():
        try:
            game.headers[name] = value
        except ValueError as error:
            entry["warnings"].append(f"a tag was left out: {error}")

    if entry["start"]:
        start = _set_up(game, *entry["start"])
        for step, text in entry["steps"]:
            match step:
                case "move":
                    builder.visit_move(start, chess.Move.from_uci(text))  # It never looks at the board.
                case "nag":
                    builder.visit_nag(int(text))
                case "comment":
                    builder.visit_comment(text)
                case "(":
                    builder.begin_variation()
                case ")":
                    builder.end_variation()

    for warning in entry["warnings"]:
        chess.pgn.LOGGER.warning("%s", warning)
    if entry["error"]:
        builder.handle_error(ValueError(entry["error"]))
    return game


def _set_up(game: chess.pgn.Game, rules: str, fen: str) -> chess.Board:
    """Rewrites the tags for the first position if python-chess would not understand them."""
    is_ours = rules.split(",")[0] in _native.GAMES
    start = Board(rules, fen) if is_ours else chess.Board(fen, chess960=rules == "chess960")
    with contextlib.suppress(ValueError):
        if (understood := game.board()) == start and understood.chess960 == start.chess960:
            return start
    game.setup(start)
    return start
