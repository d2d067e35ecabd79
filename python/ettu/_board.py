"""A `chess.Board` that asks the engine's own rules. python-chess keeps the position, so all its editing works."""

from __future__ import annotations

import functools
from collections.abc import Hashable, Iterable, Iterator
from itertools import starmap
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn

import chess
from chess import BB_ALL, Bitboard, Color, Move, PieceType, Square

from . import _native

if TYPE_CHECKING:
    from typing_extensions import Self

    from ._native import _State

START = "startpos"
NULL_MOVES = ("--", "Z0", "0000", "@@@@")
NO_CHESS960 = "Chess960 is a form of chess alone: use chess.Board"


class _Earlier(tuple["_State", Bitboard]):
    """A state and its promoted pieces, on python-chess's stack. A named tuple takes longer to make."""

    __slots__ = ()

    @property
    def occupied(self) -> Bitboard:
        return sum(self[0][1])

    def restore(self, board: Board) -> None:
        state, board.promoted = self
        board._set_state(state)


class Board(chess.Board):
    """A board for one of `ettu.GAMES`, with any house rules: `Board("chadarangam,KingLeap=none", fen)`.

    python-chess knows a variant by its class. So each board's type is a subclass for its rules, which is called as
    `chess.Board` is. A *fen* of `None` gives an empty board.
    """

    # What each move reads and writes. A change of class makes all other attributes slow.
    __slots__ = (
        *("pawns", "knights", "bishops", "rooks", "queens", "kings", "promoted", "occupied", "occupied_co"),
        *("turn", "_leap_rights", "ep_square", "halfmove_clock", "fullmove_number", "move_stack", "_stack"),
    )

    rules: ClassVar[str]
    """The game, and the house rules that differ from its own."""
    _rules: ClassVar[_native.Rules]
    _leap_rights: tuple[bool, bool]
    _stack: list[_Earlier]  # type: ignore[assignment]

    # Syzygy's files and the packed form know nothing of these games.
    tbw_suffix = tbz_suffix = None
    packed_variants: ClassVar[list[int]] = []

    def __init__(self, rules: str, fen: str | None = START) -> None:
        self.__class__ = class_for(type(self), rules)
        super().__init__(self.starting_fen if fen == START else fen)

    def _state(self) -> _State:
        kinds = self.pawns, self.knights, self.bishops, self.rooks, self.queens, self.kings
        black, white = self.occupied_co
        turn = bool(self.turn)
        return kinds, (black, white), turn, self._leap_rights, self.ep_square, self.halfmove_clock, self.fullmove_number

    def _set_state(self, state: _State) -> None:
        kinds, sides, self.turn, self._leap_rights, self.ep_square, self.halfmove_clock, self.fullmove_number = state
        self.pawns, self.knights, self.bishops, self.rooks, self.queens, self.kings = kinds
        black, white = sides
        self.occupied_co = [black, white]
        self.occupied = black | white

    # Leap rights, which stand where a FEN of chess has castling

    def has_leap_right(self, color: Color) -> bool:
        """Whether that side's king may still leap."""
        return self._rules.leap_rights(self._state())[color]

    def set_leap_right(self, color: Color, right: bool = True) -> None:
        """Gives or takes the right, and clears the move stack. A king in check has none if a check ends it."""
        if right and not self._rules.has_leap:
            raise ValueError(f"no king leaps in {self.rules}")
        black, white = self._leap_rights
        self._leap_rights = (black, bool(right)) if color else (bool(right), white)
        self.clear_stack()

    def castling_xfen(self) -> str:
        black, white = self._rules.leap_rights(self._state())
        return "K" * white + "k" * black or "-"

    def castling_shredder_fen(self) -> str:
        return self.castling_xfen()

    def set_castling_fen(self, castling_fen: str) -> None:
        """Sets the leap rights from a FEN's third field."""
        if len(castling_fen.split()) > 1:
            raise ValueError(f"expected one field of a FEN: {castling_fen!r}")
        self._leap_rights = self._rules.parse_fen(f"k7/8/8/8/8/8/8/K7 w {castling_fen.strip() or '-'} -")[3]
        self.clear_stack()

    def clean_castling_rights(self) -> Bitboard:
        return chess.BB_EMPTY

    def is_castling(self, move: Move) -> bool:
        return False

    # Setting up

    @classmethod
    def empty(cls, *, chess960: bool = False) -> Self:
        if not hasattr(cls, "rules"):
            raise TypeError("an empty board needs the name of its rules, as in Board('shatren', None)")
        return super().empty(chess960=chess960)

    def set_fen(self, fen: str) -> None:
        """Unlike python-chess, it also raises `ValueError` for an illegal position."""
        self._set_state(self._rules.parse_fen(fen))
        self.castling_rights = self.promoted = chess.BB_EMPTY
        self.clear_stack()

    def reset(self) -> None:
        self.set_fen(self.starting_fen)

    def reset_board(self) -> None:
        self.set_board_fen(self.starting_fen.split()[0])

    def clear(self) -> None:
        super().clear()
        self._leap_rights = False, False

    def apply_mirror(self) -> None:
        super().apply_mirror()
        self._leap_rights = self._leap_rights[::-1]

    def set_chess960_pos(self, scharnagl: int) -> NoReturn:
        raise ValueError(NO_CHESS960)

    def status(self) -> chess.Status:
        status = super().status()
        # Some rules let a pawn stay on its last rank.
        return status & ~chess.STATUS_PAWNS_ON_BACKRANK if self._rules.accepts(self._state()) else status

    # Attacks

    def attacks_mask(self, square: Square) -> Bitboard:
        return self._rules.attacks(self._state(), square)

    def attackers_mask(self, color: Color, square: Square, occupied: Bitboard | None = None) -> Bitboard:
        occupied = self.occupied if occupied is None else occupied & BB_ALL
        return self._rules.attackers(self._state(), self.occupied_co[color], square, occupied)

    def pin_mask(self, color: Color, square: Square) -> Bitboard:
        king, shield = self.king(color), chess.BB_SQUARES[square]
        if king is None:
            return BB_ALL
        shielded = self.attackers_mask(not color, king, self.occupied | shield)
        pinners = self.attackers_mask(not color, king, self.occupied & ~shield) & ~shielded
        return chess.ray(king, chess.msb(pinners)) if pinners else BB_ALL

    # Moves

    def generate_legal_moves(self, from_mask: Bitboard = BB_ALL, to_mask: Bitboard = BB_ALL) -> Iterator[Move]:
        return starmap(Move, self._rules.legal_moves(self._state(), from_mask & BB_ALL, to_mask & BB_ALL))

    def generate_pseudo_legal_moves(self, from_mask: Bitboard = BB_ALL, to_mask: Bitboard = BB_ALL) -> Iterator[Move]:
        return starmap(Move, self._rules.pseudo_legal_moves(self._state(), from_mask & BB_ALL, to_mask & BB_ALL))

    def generate_legal_ep(self, from_mask: Bitboard = BB_ALL, to_mask: Bitboard = BB_ALL) -> Iterator[Move]:
        return filter(self.is_legal, self.generate_pseudo_legal_ep(from_mask, to_mask))

    def generate_pseudo_legal_ep(self, from_mask: Bitboard = BB_ALL, to_mask: Bitboard = BB_ALL) -> Iterator[Move]:
        return super().generate_pseudo_legal_ep(from_mask, to_mask) if self.has_legal_en_passant() else iter(())

    def has_legal_en_passant(self) -> bool:
        return self.ep_square is not None and self._rules.has_en_passant(self._state())

    def is_legal(self, move: Move) -> bool:
        return self._rules.is_legal(self._state(), move)

    def is_pseudo_legal(self, move: Move) -> bool:
        masks = chess.BB_SQUARES[move.from_square], chess.BB_SQUARES[move.to_square]
        return move in self.generate_pseudo_legal_moves(*masks)

    def is_into_check(self, move: Move) -> bool:
        return self.is_pseudo_legal(move) and not self.is_legal(move)

    def is_irreversible(self, move: Move) -> bool:
        state = self._state()
        return super().is_irreversible(move) or self._rules.play(state, move)[3] != self._rules.leap_rights(state)

    def push(self, move: Move) -> None:
        """Unlike python-chess, it raises `IllegalMoveError` for a move that is not legal."""
        before = self._state()
        after = self._rules.play(before, move)
        self._stack.append(_Earlier((before, self.promoted)))
        self.move_stack.append(move)
        self._set_state(after)
        if move.promotion or self.promoted and move:
            origin, target = chess.BB_SQUARES[move.from_square], chess.BB_SQUARES[move.to_square]
            arrival = target if move.promotion or self.promoted & origin else chess.BB_EMPTY
            self.promoted = self.promoted & ~origin & ~target | arrival

    def find_move(self, from_square: Square, to_square: Square, promotion: PieceType | None = None) -> Move:
        """A pawn becomes what the rules say, and where they leave a choice a queen."""
        queening = Move(from_square, to_square, chess.QUEEN)
        if promotion is None and self.is_legal(queening):
            return queening
        return Move(*self._rules.parse_uci(self._state(), Move(from_square, to_square, promotion).uci()))

    # Notation

    def parse_uci(self, uci: str) -> Move:
        return Move.null() if uci == "0000" else Move(*self._rules.parse_uci(self._state(), uci))

    def parse_san(self, san: str) -> Move:
        return Move.null() if san in NULL_MOVES else Move(*self._rules.parse_san(self._state(), san))

    def san(self, move: Move) -> str:
        return self._rules.san(self._state(), move)

    def san_and_push(self, move: Move) -> str:
        san = self.san(move)
        self.push(move)
        return san

    def lan(self, move: Move) -> str:
        # python-chess has `#` for any win, and these games for mate alone.
        san = self.san(move)
        return super().lan(move).rstrip("+#") + san[len(san.rstrip("+#")) :]

    def pack_variation(self, variation: Iterable[Move]) -> NoReturn:
        raise ValueError(f"moves of {self.rules} have no packed form")

    def unpack_variation(self, packed: bytes) -> NoReturn:
        raise ValueError(f"moves of {self.rules} have no packed form")

    # The end of the game

    def is_variant_end(self) -> bool:
        """Whether a bare king has ended the game. There are still legal moves, as after any other draw by rule."""
        return self._rules.variant_result(self._state()) is not None and any(self.generate_legal_moves())

    def is_variant_win(self) -> bool:
        return self._rules.variant_result(self._state()) == 1

    def is_variant_draw(self) -> bool:
        return self._rules.variant_result(self._state()) == 0

    def is_variant_loss(self) -> bool:
        return self._rules.variant_result(self._state()) == -1

    def is_insufficient_material(self) -> bool:
        return self._rules.is_dead(self._state())

    def has_insufficient_material(self, color: Color) -> bool:
        return self._rules.lacks_material(self._state(), bool(color))

    def is_fifty_moves(self) -> bool:
        """Whether the game's own move limit is reached, which in Shatranj and Chaturanga is seventy."""
        return self.halfmove_clock >= self._rules.move_limit and any(self.generate_legal_moves())

    def can_claim_fifty_moves(self) -> bool:
        is_near = self.halfmove_clock + 1 >= self._rules.move_limit
        return self.is_fifty_moves() or is_near and not all(map(self.is_zeroing, self.generate_legal_moves()))

    # Identity

    def _transposition_key(self) -> Hashable:
        return super()._transposition_key(), self._rules.leap_rights(self._state())

    def copy(self, *, stack: bool | int = True) -> Self:
        board = super().copy(stack=stack)
        board._leap_rights = self._leap_rights
        return board

    def __reduce__(self) -> tuple[Any, ...]:
        slots = {name: getattr(self, name) for name in Board.__slots__}
        return _blank, (_written_class(type(self)), self.rules), (vars(self), slots)

    def __repr__(self) -> str:
        return f"{_written_class(type(self)).__name__}({self.rules!r}, {self.fen()!r})"


def class_for(base: type, rules: str) -> type[Any]:
    """The subclass of `Board`, or of a user's subclass, that plays by `rules`."""
    return base if hasattr(base, "rules") else _make_class(base, _native.Rules(rules).name)


@functools.cache
def _make_class(base: type[Board], rules: str) -> type[Board]:
    def __init__(self: Board, fen: str | None = START, *, chess960: bool = False) -> None:
        if chess960:
            raise ValueError(NO_CHESS960)
        base.__init__(self, rules, fen)

    native = _native.Rules(rules)
    # Each name has the house rules in it. So whatever cannot carry them finds an unknown variant, and raises.
    names = {"rules": rules, "aliases": [rules], "uci_variant": rules, "xboard_variant": rules}
    members = {"_rules": native, "_base": base, "starting_fen": native.starting_fen, "__init__": __init__}
    return type(rules.split(",")[0].title() + base.__name__, (base,), names | members | {"__module__": base.__module__})


def _written_class(cls: type[Board]) -> type[Board]:
    """The nearest class that has a source, by which pickle can find it."""
    written: type[Board] = vars(cls).get("_base", cls)
    return written


def _blank(base: type[Board], rules: str) -> Board:
    board: Board = object.__new__(class_for(base, rules))
    return board
