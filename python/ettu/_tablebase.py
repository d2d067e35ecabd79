"""Solved endings, in the manner of `chess.syzygy`."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

import chess
import chess.syzygy

from . import _native

if TYPE_CHECKING:
    from typing_extensions import Self


class Tablebase:
    """Ettu's solved endings, for any of its games and for chess. Three men need no files.

    A probe raises `chess.syzygy.MissingTableError`, a `KeyError`, for a position that is in no table.
    """

    _directories: list[str]
    _tables: _native.Tables

    def __init__(self) -> None:
        self.close()

    def add_directory(self, directory: str | os.PathLike[str]) -> None:
        """Adds what `ettu tables` wrote there. It raises `OSError` if that is nothing, or if a file is damaged."""
        directories = [*self._directories, os.path.abspath(directory)]
        self._tables, self._directories = _native.Tables(directories), directories

    def probe_wdl(self, board: chess.Board) -> int:
        """2 if the side to move wins, 0 for a draw and -2 if it loses.

        1 and -1 are a win and a loss that the move limit turns into a draw, from the board's own clock.
        """
        return self._probe(board, move_limit=False)[0] + self._probe(board, move_limit=True)[0]

    def probe_dtm(self, board: chess.Board) -> int:
        """The plies to the end with perfect play and no move limit, negative if the side to move loses.

        It is 0 for a draw, and for a game that is over.
        """
        sign, plies = self._probe(board, move_limit=False)
        assert plies is not None, "only the move limit hides a distance"
        return sign * plies

    def get_wdl(self, board: chess.Board, default: int | None = None) -> int | None:
        try:
            return self.probe_wdl(board)
        except KeyError:
            return default

    def get_dtm(self, board: chess.Board, default: int | None = None) -> int | None:
        try:
            return self.probe_dtm(board)
        except KeyError:
            return default

    def _probe(self, board: chess.Board, *, move_limit: bool) -> tuple[int, int | None]:
        rules = "chess960" if board.chess960 and board.uci_variant == "chess" else str(board.uci_variant)
        if found := self._tables.probe(rules, board.fen(), move_limit):
            return found
        raise chess.syzygy.MissingTableError(f"no table of {rules} has {board.fen()}")

    def close(self) -> None:
        """Lets go of all files."""
        self._tables, self._directories = _native.Tables([]), []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def open_tablebase(directory: str | os.PathLike[str] | None = None) -> Tablebase:
    """The endings that need no files, and those that `ettu tables` wrote into *directory*."""
    tablebase = Tablebase()
    if directory is not None:
        tablebase.add_directory(directory)
    return tablebase
