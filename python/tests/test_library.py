"""The rest of python-chess, with our boards."""

import io
import sys
import xml.etree.ElementTree as ET

import chess
import chess.engine
import chess.pgn
import chess.polyglot
import chess.svg
import chess.syzygy
import ettu
import pytest

DEPTH = chess.engine.Limit(depth=3)


@pytest.fixture
def engine():
    with chess.engine.SimpleEngine.popen_uci(ettu.binary(), timeout=120) as engine:
        yield engine


def engine_moves(engine, board):
    return {line["pv"][0] for line in engine.analyse(board, chess.engine.Limit(depth=1), multipv=256)}


def test_the_command_is_the_binary_itself():
    with open(ettu.binary(), "rb") as file:
        assert file.read(2) != b"#!" and len(file.read()) > 1 << 20


def test_house_rules_reach_the_engine_and_leave_it_again(engine):
    engine.configure({"DoubleStep": "on"})
    for rules in [
        "shatren",
        "shatren,KingLeap=none,DoubleStep=on",
        "shatren",
        "chadarangam,DoubleStep=off",
        "shatranj",
    ]:
        board = ettu.Board(rules)
        assert engine_moves(engine, board) == set(board.legal_moves)
    assert engine_moves(engine, chess.Board()) == set(chess.Board().legal_moves)


def test_a_house_rule_changes_the_score(engine):
    fen = "7k/7p/4K2P/8/8/8/8/8 w - -"
    scores = [engine.analyse(ettu.Board(f"shatren,Stalemate={it}", fen), DEPTH)["score"] for it in ("win", "draw")]
    assert [score.white() == chess.engine.Mate(1) for score in scores] == [True, False]


@pytest.mark.parametrize("game", ettu.GAMES)
def test_the_engine_plays_and_ponders(engine, game):
    board = ettu.Board(f"{game},BareKing=draw")
    for _ in range(8):
        played = engine.play(board, DEPTH, ponder=True, info=chess.engine.INFO_PV)
        board.push(played.move)
        board.push(played.ponder or next(iter(board.legal_moves)))
    assert board.ply() == 16


STRANGER = """
for line in open(0):
    if line == "uci\\n":
        print("option name UCI_Variant type combo default chess var chess var shatranj\\nuciok", flush=True)
    elif line == "isready\\n":
        print("readyok", flush=True)
    elif line.startswith("go"):
        print("bestmove c1e3", flush=True)
    elif line == "quit\\n":
        break
"""


@pytest.mark.parametrize(("rules", "lack"), [("shatranj,BareKing=none", "option BareKing"), ("shatren", "shatren")])
def test_an_engine_that_cannot_take_the_rules_raises(rules, lack):
    with chess.engine.SimpleEngine.popen_uci([sys.executable, "-c", STRANGER], timeout=120) as engine:
        assert engine.play(ettu.Board("shatranj"), DEPTH).move.uci() == "c1e3"
        with pytest.raises(chess.engine.EngineError, match=lack):
            engine.play(ettu.Board(rules), DEPTH)


def test_house_rules_are_a_tag_of_their_own():
    game = chess.pgn.Game.from_board(ettu.Board("shatren,KingLeap=once,DoubleStep=on"))
    assert (game.headers["Variant"], game.headers["Rules"]) == ("shatren", "KingLeap=once,DoubleStep=on")
    for board in [chess.Board(), ettu.Board("shatranj,BareKing=draw"), ettu.Board("shatranj")]:
        game.setup(board)
        assert game.board() == board and ("Rules" in game.headers) == ("," in board.uci_variant)


def test_plain_read_game_refuses_house_rules_that_it_does_not_know():
    game = chess.pgn.read_game(io.StringIO('[Variant "Shatren"]\n[Rules "KingLeap=twice"]\n\n1. e3 *'))
    assert str(game.errors[0]).startswith("the Rules tag: KingLeap cannot be 'twice'")
    with pytest.raises(ValueError, match="twice"):
        game.board()


def test_other_games_keep_their_rules_tag():
    game = chess.pgn.read_game(io.StringIO('[Variant "Atomic"]\n[Rules "FIDE"]\n\n1. e4 *'))
    game.setup(game.board())
    assert (game.errors, game.board().uci_variant, game.headers["Rules"]) == ([], "atomic", "FIDE")


def drawn(picture):
    """The pieces that a picture shows, and its count of leap marks."""
    root = ET.fromstring(picture)
    used = {it.get("href")[1:] for it in root.iter() if it.get("class") in ("white", "black")}
    assert used <= {it.get("id") for it in root.iter()}
    return {name.removeprefix("piece-") for name in used}, sum(it.get("class") == "leap" for it in root.iter())


def test_pictures_have_the_games_pieces_and_the_leap_rights():
    common = {"pawn", "knight", "rook", "king"}
    assert drawn(ettu.Board("shatranj")._repr_svg_()) == (common | {"ferz", "alfil"}, 0)
    board = ettu.Board("chadarangam")
    assert drawn(board._repr_svg_()) == (common | {"queen", "bishop"}, 2)
    board.push_san("Kf3")
    picture = chess.svg.board(board, orientation=chess.BLACK, arrows=[(chess.E1, chess.F3)])
    assert drawn(picture)[1] == 1 and "arrow" in picture and 'href="#white-' not in picture
    assert drawn(chess.svg.board(chess.Board())) == (set(), 0)


def test_a_polyglot_key_takes_in_the_leap_rights():
    boards = [ettu.Board("shatren", f"k7/8/8/8/8/8/8/K7 w {rights} -") for rights in ("Kk", "K", "k", "-")]
    assert len(set(map(chess.polyglot.zobrist_hash, boards))) == 4
    assert chess.polyglot.zobrist_hash(chess.Board()) == 0x463B96181691FC9C


def test_syzygy_refuses_our_boards():
    with pytest.raises(KeyError, match="probed with: shatren"):
        chess.syzygy.Tablebase().probe_wdl(ettu.Board("shatren", "k7/8/8/8/8/8/8/K7 w K -"))
