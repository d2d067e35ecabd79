import io

import chess
import ettu
import pytest

GAME = """[White "Rāju"]
[Variant "shatren"]
[Rules "DoubleStep=on"]

{Before.} 1. Kf3! {A leap.} ({Or} 1. e4 e5 (1... Kf6) 2. --) 1... e5 $2 1-0
"""
MOVES = "{ Before. } 1. Kf3 $1 { A leap. } ( { Or } 1. e4 e5 ( 1... Kf6 ) 2. -- ) 1... e5 $2 1-0"


def read(text, rules=None):
    return list(ettu.read_games(io.StringIO(text), rules))


@pytest.mark.parametrize(
    "data",
    [
        GAME.encode(),
        GAME.replace("\n", "\r\n").encode("utf-8-sig"),
        GAME.encode("utf-16"),
        GAME.replace("White", "white").replace("Variant", "VARIANT").replace("Kf3", "♔e1–f3").encode(),
    ],
)
def test_a_game_comes_whole_however_it_was_saved(data, tmp_path):
    path = tmp_path / "games.pgn"
    path.write_bytes(data)
    for source in [path, str(path), io.BytesIO(data)]:
        (game,) = ettu.read_games(source)
        assert (game.headers["White"], game.headers["Result"], game.errors) == ("Rāju", "1-0", [])
        assert str(game).splitlines()[-1] == MOVES and game.board().rules == "shatren,DoubleStep=on"


def test_a_faulty_game_says_where_and_the_others_come(caplog):
    bad, good = read(GAME.replace("1... e5", "1... O-O") + GAME)
    assert "PGN:5: move 1... O-O is illegal. This game has no castling" in str(bad.errors[0])
    assert str(bad.errors[0]) in caplog.text and bad.headers["White"] == "Rāju" and good.end().ply() == 2


def test_a_bad_variation_is_only_a_warning(caplog):
    (game,) = read("1. e4 (1. d4 Qh4) e5 *")
    assert not game.errors and game.end().ply() == 2 and "Qh4 is illegal" in caplog.text


def test_rules_can_be_given_for_a_file_that_names_none():
    (game,) = read("1. Kf3 *", "chadarangam,KingFile=none")
    assert game.end().board().rules == "chadarangam,KingFile=none"
    with pytest.raises(ValueError, match="unknown variant"):
        read("1. Kf3 *", "shogi")


def test_tags_that_python_chess_would_misread_are_put_right():
    rapid, shuffled, short = read(
        '[Variant "Rapid"] 1. e4 *\n\n'
        '[Variant "FRC"] [FEN "rk5r/8/8/8/8/8/8/RK5R w KQkq -"] 1. O-O *\n\n'
        '[Variant "Shatranj"] [FEN "k6r/8/8/8/8/8/8/K1B5 w 0 1"] 1. Be3 *'
    )
    assert type(rapid.board()) is chess.Board and shuffled.end().board().king(chess.WHITE) == chess.G1
    assert short.end().board().fen() == "k6r/8/8/8/8/4B3/8/K7 b - - 1 1"


def test_a_file_that_cannot_be_read_raises(tmp_path):
    with pytest.raises(FileNotFoundError):
        list(ettu.read_games(tmp_path / "none.pgn"))
    with pytest.raises(ValueError, match="not a text file"):
        list(ettu.read_games(ettu.binary()))


def test_ctrl_c_while_reading_stays_ctrl_c():
    class Interrupted:
        def read(self, size):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        list(ettu.read_games(Interrupted()))
