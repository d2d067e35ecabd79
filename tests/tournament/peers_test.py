"""`ettu match` beside other programs. `.ci/tournament` installs them and runs this."""

import os
import re
import shlex
import struct
import subprocess
from pathlib import Path

import chess.pgn
import chess.polyglot
import pytest

ETTU = Path(os.environ["ETTU"]).resolve()
BENCHES = Path(__file__).resolve().parents[2] / "benches"


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(line, status=0):
    words = [{"ettu": ETTU, "confirm": BENCHES / "confirm.py"}.get(word, word) for word in shlex.split(line)]
    done = subprocess.run(words, capture_output=True, text=True, timeout=100)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def standin(backend):
    return "-engine " + shlex.quote(f"cmd={BENCHES}/baseline/standin.py") + f" arg={backend}"


@pytest.mark.parametrize("variant", ["chess", "chess960"])
def test_other_readers_load_our_chess_games(variant):
    run(f"ettu match -variant {variant} -engine cmd=ettu -engine cmd=stockfish -each depth=3 -games 4 -pgnout a.pgn")
    games = games_of("a.pgn")
    assert len(games) == 4
    for game in games:
        assert not game.errors
        assert len(list(game.mainline())) == int(game.headers["PlyCount"])
        assert game.end().board().result(claim_draw=True) == game.headers["Result"]
    assert run("pgn-extract -s -o b.pgn a.pgn") == ""
    assert run("ettu stats b.pgn") == run("ettu stats a.pgn")


@pytest.mark.parametrize(
    "engine", ["cmd=fairy-stockfish", "cmd=fairy-stockfish proto=xboard", "cmd=shamax proto=xboard"]
)
def test_other_engines_play_shatranj(engine):
    run("ettu book --variant shatranj --count 1 --output b.epd")
    flags = "-each depth=2 st=1 timemargin=30000 -games 2 -repeat -openings file=b.epd -maxmoves 45 -pgnout a.pgn"
    assert "claim" not in run(f"ettu match -variant shatranj -engine {engine} -engine cmd=ettu {flags}")
    terminations = re.findall(r'\[Termination "(.*)"\]', Path("a.pgn").read_text())
    assert len(terminations) == 2 and set(terminations) <= {"normal", "adjudication"}


def test_fairy_stockfish_counts_the_same_moves_along_games_of_shatranj():
    fens = run("ettu book --variant shatranj --count 20 --plies 60 --margin 5000").splitlines()
    script = "setoption name UCI_Variant value shatranj\n" + "".join(f"position fen {f}\ngo perft 3\n" for f in fens)

    def counts(engine):
        done = subprocess.run(engine, input=script, capture_output=True, text=True, timeout=100)
        return re.findall(r"Nodes searched: (\d+)", done.stdout)

    assert len(counts(ETTU)) == 20 and counts(ETTU) == counts("fairy-stockfish")


def games_of(path):
    with open(path) as file:
        return list(iter(lambda: chess.pgn.read_game(file), None))


@pytest.mark.parametrize("engine", ["fairymax", "hoichess", "phalanx arg=-b- arg=-l-", "sjeng", "fairy-stockfish"])
def test_xboard_engines_play_from_either_side_of_any_position(engine):
    Path("b.pgn").write_text(f'1. e4 e5 *\n\n[FEN "{chess.STARTING_FEN.replace(" w ", " b ")}"]\n\n1... d5 *\n')
    flags = "-each st=0.1 timemargin=30000 -rounds 2 -games 2 -repeat -openings file=b.pgn -maxmoves 6 -pgnout a.pgn"
    run(f"ettu match -engine proto=xboard cmd={engine} -engine cmd=ettu {flags}")
    games = games_of("a.pgn")
    assert len(games) == 4 and not any(game.errors for game in games)
    assert {game.headers["Termination"] for game in games} <= {"normal", "adjudication"}


def test_fairy_max_is_told_of_lost_rights_and_en_passant():
    Path("b.epd").write_text("r3k2r/pppppppp/8/8/8/8/PPPPPPPP/4K2R w - -\nr3k2r/8/8/3pP3/8/8/8/R3K2R w - d6\n")
    flags = "-each depth=4 -rounds 2 -games 2 -repeat -openings file=b.epd -maxmoves 12 -pgnout a.pgn"
    run(f"ettu match -engine proto=xboard cmd=fairymax -engine cmd=ettu {flags}")
    assert {game.headers["Termination"] for game in games_of("a.pgn")} <= {"normal", "adjudication"}


def test_an_engine_that_cannot_play_is_named_before_the_first_game():
    match = "ettu match -each depth=2 -maxmoves 3 -engine cmd=ettu -engine"
    assert "cannot be held to depth=" in run(f"{match} proto=xboard cmd=phalanx arg=-b- arg=-l-", status=1)
    assert "Finished game 1" in run(f"{match} cmd=gnuchess arg=--uci")


def test_stockfish_and_ettu_ponder():
    flags = "-each tc=60+1 depth=6 ponder -games 2 -maxmoves 25 -debug -pgnout a.pgn"
    traffic = run(f"ettu match -engine cmd=ettu name=a -engine cmd=stockfish name=b {flags}")
    assert all(f">{name}(0): {word}" in traffic for name in "ab" for word in ["go ponder", "ponderhit", "stop"])
    assert {game.headers["Termination"] for game in games_of("a.pgn")} <= {"normal", "adjudication"}


def test_a_polyglot_book_by_python_chess_is_followed():
    # This has castling, a promotion, and a capture en passant that a pin forbids.
    line = (
        "e4 e6 e5 Qe7 a4 Nc6 a5 Nb8 a6 Nc6 axb7 Nb8 bxa8=N Qd8 d4 Qh4 Nf3 Qd8 Bd3 Qe7 O-O Qd8 Bg5 Qe7 Re1 Nc6 Qd2 Nd8"
    )
    line += " d5 exd5 Kf1 c6 Ke2 h6 Rg1 f5 h3"
    board, entries = chess.Board(), []
    for san in line.split():
        move = board.parse_san(san)
        target = chess.H1 if board.is_castling(move) else move.to_square
        bits = target | move.from_square << 6 | (move.promotion - 1 if move.promotion else 0) << 12
        entries.append(struct.pack(">QHHI", chess.polyglot.zobrist_hash(board), bits, 1, 0))
        board.push(move)
    Path("book.bin").write_bytes(b"".join(sorted(entries)))
    run("ettu match -engine cmd=ettu -engine cmd=ettu -each depth=1 book=book.bin -maxmoves 20 -pgnout a.pgn")
    assert [node.san() for node in games_of("a.pgn")[0].mainline() if node.comments == ["book"]] == line.split()


def test_gnu_parallel_spreads_a_tournament():
    match = "ettu match -variant shatren -each depth=2 -rounds 6 -games 2"
    run(f"parallel -q {match} -shard {{}}/4 -pgnout part{{}}.pgn -resume ::: 1 2 3 4")
    whole = run(match)
    tables = run("ettu stats part1.pgn part2.pgn part3.pgn part4.pgn")
    assert tables.startswith("12 games") and tables.partition("\nPlies")[0] in whole


@pytest.mark.parametrize(
    ("rules", "opponent"),
    [
        ("shatren", standin("stockfish")),
        ("chadarangam", standin("fairy-stockfish")),
        ("shatren,Stalemate=win,Unpromotable=blocked,DoubleStep=en-passant", "-engine cmd=ettu"),
    ],
)
def test_the_model_confirms_the_indian_games(rules, opponent):
    run(f"ettu match -variant {rules} -engine cmd=ettu {opponent} -each depth=2 -games 2 -pgnout a.pgn")
    assert Path("a.pgn").read_text().count('[Termination "normal"]') == 2
    assert "2 of 2 games confirmed" in run("confirm a.pgn")


@pytest.mark.parametrize(
    ("moves", "complaint"),
    [
        ("1. Qf7 1/2-1/2", "the record says 1/2-1/2"),
        ("1. Qf6+ 1-0", "plays on"),
        ("1. Qf8+ 1-0", "should be Qf8#"),
        ("1. Ke7 1-0", "not a legal move"),
        ("1. Qf7 Kg8 1-0", "follows the end by stalemate"),
    ],
)
def test_the_model_refuses_a_wrong_game(moves, complaint):
    tags = f'[Variant "chadarangam"]\n[FEN "7k/8/6K1/8/8/8/8/5Q2 w - - 0 1"]\n[Result "{moves.split()[-1]}"]'
    Path("a.pgn").write_text(f"{tags}\n\n{moves}\n")
    assert complaint in run("confirm a.pgn", status=1)


def test_the_engine_meets_the_contract_of_openbench():
    lines = run("ettu 'genfens 3 seed 18446744073709551615 book None ' quit").splitlines()
    fens = [line.removeprefix("info string genfens ") for line in lines]
    assert len(set(fens)) == 3 and all(chess.Board(fen).is_valid() and len(fen.split()) == 6 for fen in fens)
    assert re.fullmatch(r"\d+ nodes \d+ nps", run("ettu bench").splitlines()[-1])
