import copy
import pickle

import chess
import chess.variant
import ettu
import pytest
from chess import BLACK, WHITE, Move, Termination


def after(rules, sans, fen="startpos"):
    board = ettu.Board(rules, fen)
    for san in sans.split():
        board.push_san(san)
    return board


def names(squares):
    return " ".join(map(chess.square_name, squares))


def test_every_game_but_chess_is_a_variant():
    assert ettu.GAMES == ("shatren", "chadarangam", "shatranj", "chaturanga")
    for game in ettu.GAMES:
        board = chess.variant.find_variant(game.title())()
        assert isinstance(board, ettu.Board) and type(board) is type(ettu.Board(game)) and board == ettu.Board(game)
    assert chess.variant.find_variant("chess") is chess.Board
    assert ettu.Board("shatranj").fen() == "rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w - - 0 1"


def test_rules_have_one_spelling_and_are_part_of_a_position():
    board = ettu.Board(" Chadarangam, stalemate=DRAW, KingLeap=preset")
    assert board.rules == "chadarangam,Stalemate=draw"
    assert board != ettu.Board("chadarangam") and board == eval(repr(board), vars(ettu))


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["shogi"], "unknown variant 'shogi'"),
        (["chess"], "use chess.Board"),
        (["shatren,KingLeap=twice"], "KingLeap cannot be 'twice'"),
        (["shatranj,KingLeap=once"], "KingLeap"),
        (["shatren", "8/8/8/8/8/8/8/K7 w - -"], "Black has 0 kings"),
        (["shatren", "4k3/8/8/8/8/8/8/4K2 w - -"], "rank 1 has 7 squares"),
    ],
)
def test_bad_rules_and_fens_say_why(arguments, reason):
    with pytest.raises(ValueError, match=reason):
        ettu.Board(*arguments)


@pytest.mark.parametrize(
    ("method", "move", "error", "reason"),
    [
        ("push_san", "e4", chess.IllegalMoveError, "one square at a time"),
        ("push_san", "O-O", chess.IllegalMoveError, "no castling"),
        ("push_san", "Nd2", chess.AmbiguousMoveError, "more than one"),
        ("push_san", "hello", chess.InvalidMoveError, "not a move"),
        ("push_uci", "a7a8q", chess.IllegalMoveError, "only be a rook"),
        ("push_uci", "a7", chess.InvalidMoveError, "not a move"),
        ("push", Move.from_uci("a7a8"), chess.IllegalMoveError, "The move is a7a8r"),
        ("push", Move.from_uci("e1g1"), chess.IllegalMoveError, "no castling"),
        ("push", Move.from_uci("N@e4"), chess.IllegalMoveError, "drop"),
        ("san", Move.from_uci("e2e4"), chess.IllegalMoveError, "one square at a time"),
    ],
)
def test_a_bad_move_raises_and_changes_nothing(method, move, error, reason):
    fen = "8/P7/7k/8/8/5N2/4P3/1N2K3 w Kk - 0 1"
    board = ettu.Board("shatren", fen)
    with pytest.raises(error, match=reason):
        getattr(board, method)(move)
    assert (board.fen(), board.move_stack) == (fen, [])


def test_leap_rights_are_read_set_and_taken_back():
    board = after("chadarangam", "Kf3")
    assert [board.has_leap_right(side) for side in (WHITE, BLACK)] == [False, True]
    assert board.mirror().fen().split()[2] == "K" and board.root().shredder_fen().split()[2] == "Kk"
    leap = board.pop()
    assert board.is_irreversible(leap) and not board.has_castling_rights(WHITE)
    board.set_leap_right(WHITE, False)
    assert leap not in board.legal_moves and board.fen().split()[2] == "k"
    board.set_castling_fen("KQ")
    assert leap in board.legal_moves and board.fen().split()[2] == "K"
    with pytest.raises(ValueError, match="no king leaps in shatranj"):
        ettu.Board("shatranj").set_leap_right(WHITE)


def test_a_leap_across_two_files_is_not_castling():
    board = ettu.Board("shatren", "k7/8/8/8/8/8/8/4K2R w K -")
    leap = Move.from_uci("e1g2")
    assert (board.is_castling(leap), board.san(leap), board.lan(leap)) == (False, "Kg2", "Ke1-g2")


def test_a_check_ends_the_leap_and_a_leaping_king_checks():
    board = after("shatren", "Kf7+", "7k/8/8/4K3/8/8/8/8 w K -")
    assert names(board.checkers()) == "f7"
    board.set_leap_right(BLACK)
    assert not board.has_leap_right(BLACK)
    assert chess.F3 in ettu.Board("shatren").attacks(chess.E1)
    assert chess.F3 not in ettu.Board("chadarangam").attacks(chess.E1)


def test_the_ferz_and_the_alfil_neither_slide_nor_pin():
    board = ettu.Board("chaturanga", "4r2k/8/8/b7/7q/8/3NNN2/4K3 w - -")
    assert (names(board.attacks(chess.A5)), names(board.attacks(chess.H4))) == ("c3 c7", "g3 g5")
    assert [board.is_pinned(WHITE, square) for square in (chess.D2, chess.E2, chess.F2)] == [False, True, False]
    assert Move.from_uci("e2c3") in board.pseudo_legal_moves and board.is_into_check(Move.from_uci("e2c3"))


def test_pawns_become_what_the_rules_say():
    fen = "8/1P2P3/7k/8/8/8/8/K7 w - -"
    board = ettu.Board("shatren", fen)
    assert [board.find_move(pawn, pawn + 8).uci() for pawn in (chess.B7, chess.E7)] == ["b7b8n", "e7e8"]
    assert ettu.Board("shatren,Promotion=any", fen).find_move(chess.B7, chess.B8).promotion == chess.QUEEN
    board = after("shatren", "b8 Kh5 Nc6 -- e8", fen)
    assert board.is_valid() and board.fen(promoted=True) == "4P3/8/2N~5/7k/8/8/8/K7 b - - 0 3"


def test_en_passant_exists_only_where_the_rules_have_it():
    moves = "e4 a6 e5 d5"
    assert after("chadarangam,DoubleStep=en-passant", moves).fen().split()[3] == "d6"
    board = after("chadarangam", moves)
    board.ep_square = chess.D6
    assert board.fen().split()[3] == "-" and [move.uci() for move in board.generate_legal_captures()] == ["f1a6"]


def test_a_counter_out_of_range_says_so():
    board = ettu.Board("shatren")
    board.halfmove_clock = -1
    with pytest.raises(ValueError, match="counters from 0 to 4294967295"):
        board.legal_moves.count()


def test_a_board_can_be_edited_from_nothing():
    board = ettu.Board("shatranj", None)
    board.set_piece_at(chess.C1, chess.Piece.from_symbol("B"))
    assert names(board.attacks(chess.C1)) == "a3 e3" and board.fen() == "8/8/8/8/8/8/8/2B5 w - - 0 1"
    assert not board.is_valid() and pickle.loads(pickle.dumps(board)) == board
    with pytest.raises(ValueError, match="0 kings"):
        list(board.legal_moves)
    board.set_piece_at(chess.A1, chess.Piece.from_symbol("K"))
    board.set_piece_at(chess.H8, chess.Piece.from_symbol("k"))
    board.turn = BLACK
    assert board.legal_moves.count() == 3
    assert board.transform(chess.flip_horizontal).fen() == "k7/8/8/8/8/8/8/5B1K b - - 0 1"
    board.reset_board()
    assert board.king(WHITE) == chess.D1


STALEMATE = "7k/5K1p/7P/8/8/8/8/8 b - -"


@pytest.mark.parametrize(
    ("rules", "fen", "termination", "winner"),
    [
        ("shatren", STALEMATE, Termination.STALEMATE, None),
        ("chadarangam", STALEMATE, Termination.VARIANT_LOSS, WHITE),
        ("shatranj", "R6k/8/6K1/8/8/8/8/8 b - -", Termination.CHECKMATE, WHITE),
        ("shatranj", "7k/8/8/8/8/8/8/KQ6 b - -", Termination.VARIANT_LOSS, WHITE),
        ("shatranj", "7k/6Q1/8/8/8/8/8/K7 b - -", None, None),
        ("shatranj", "8/6Qk/8/8/8/8/8/K7 w - -", Termination.VARIANT_WIN, WHITE),
        ("shatranj", "7k/8/8/8/8/8/8/K7 w - -", Termination.INSUFFICIENT_MATERIAL, None),
        ("chaturanga", "7k/8/8/8/8/8/8/KB6 b - -", None, None),
        ("shatren,BareKing=draw", "7k/8/8/8/8/8/8/KR6 b - -", Termination.VARIANT_DRAW, None),
        ("shatren", "7k/8/8/8/8/8/8/KN6 w - -", Termination.INSUFFICIENT_MATERIAL, None),
        ("shatren", "7k/8/8/8/8/8/8/KN6 w K -", None, None),
    ],
)
def test_outcomes(rules, fen, termination, winner):
    board = ettu.Board(rules, fen)
    assert board.outcome() == (termination and chess.Outcome(termination, winner))
    assert board.is_stalemate() == fen.startswith(STALEMATE)


def test_a_win_by_stalemate_is_not_written_as_mate():
    board, move = ettu.Board("chadarangam", "7k/7p/4K2P/8/8/8/8/8 w - -"), Move.from_uci("e6f7")
    assert (board.san(move), board.lan(move), board.variation_san([move])) == ("Kf7", "Ke6-f7", "1. Kf7")


def test_material_is_judged_by_the_rules_and_not_by_the_clock():
    fen = "k7/p7/8/8/8/8/8/4K3 w - - 120 99"
    for rules, lacks in [("shatren", True), ("chadarangam", False)]:
        board = ettu.Board(rules, fen)
        assert (board.has_insufficient_material(WHITE), board.has_insufficient_material(BLACK)) == (lacks, False)
    assert not ettu.Board("shatren", "R6k/8/6K1/8/8/8/7q/8 b - -").has_insufficient_material(BLACK)


@pytest.mark.parametrize(("rules", "limit"), [("shatren", 100), ("shatranj", 140)])
def test_the_move_limit_is_the_games_own(rules, limit):
    board = ettu.Board(rules)
    for short, can_claim, is_reached in [(2, False, False), (1, True, False), (0, True, True)]:
        board.halfmove_clock = limit - short
        assert (board.is_game_over(claim_draw=True), board.is_fifty_moves()) == (can_claim, is_reached)


def test_a_position_with_other_leap_rights_is_no_repetition():
    assert after("shatren", "Kf3 Kf6 Ke1 Ke8 " * 2).is_repetition(3)
    board = after("chadarangam", "e3 e6 Kf3 Nf6 Ke2 Ng8 Ke1 Nf6 Ke2 Ng8 Nf3 Nf6 Ng1 Ng8")
    assert board.is_repetition(3) and board.outcome(claim_draw=True).termination == Termination.THREEFOLD_REPETITION
    assert not after("chadarangam", "e3 e6 Kf3 Kf6 Ke2 Ke7 Ke1 Ke8").is_repetition(2)


def test_epd_operations_are_moves_of_the_game():
    board = ettu.Board("shatren", None)
    operations = board.set_epd(f"{ettu.Board('shatren').epd()} bm Kf3; pv Kd3 Kd6;")
    assert [[move.uci() for move in operations[code]] for code in ("bm", "pv")] == [["e1f3"], ["e1d3", "e8d6"]]


class Counting(ettu.Board):
    def mobility(self):
        return self.legal_moves.count()


class Shatren(chess.variant.find_variant("shatren")):
    pass


@pytest.mark.parametrize("make", [lambda: Counting("chadarangam,KingFile=none"), Shatren])
def test_copies_keep_the_class_the_rules_and_the_history(make):
    board = make()
    board.push_san("Kf3")
    for twin in [board.copy(), copy.copy(board), copy.deepcopy(board), pickle.loads(pickle.dumps(board))]:
        assert type(twin) is type(board) and isinstance(twin, Counting | Shatren) and twin == board
        twin.pop()
        assert twin == make() != board


def test_what_belongs_to_chess_alone_raises():
    board = ettu.Board("shatren")
    attempts = [lambda: board.set_chess960_pos(1), lambda: type(board)(chess960=True), lambda: board.pack_variation([])]
    for attempt in attempts + ([board.pack] if hasattr(board, "pack") else []):
        with pytest.raises(ValueError, match="Chess960|packed"):
            attempt()
    with pytest.raises(TypeError, match="name of its rules"):
        ettu.Board.from_epd("k7/8/8/8/8/8/8/K7 w - -")
