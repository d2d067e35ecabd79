"""Shatren, Chadarangam, Shatranj and Chaturanga for python-chess.

Importing it teaches `chess.variant`, `chess.pgn`, `chess.engine`, `chess.svg` and `chess.polyglot` these games.
"""

from . import _hooks, _native
from ._binary import binary
from ._board import Board
from ._pgn import read_games
from ._tablebase import Tablebase, open_tablebase

__all__ = ["GAMES", "Board", "Tablebase", "binary", "open_tablebase", "read_games"]
__version__ = _native.VERSION

GAMES = tuple(_native.GAMES)
"""The names of the games that `Board` plays."""

_hooks.install()
