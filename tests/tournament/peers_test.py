"""`ettu match` beside other programs. `.ci/tournament` installs them and runs this."""

import os
import re
import shlex
import subprocess
from pathlib import Path

import chess.pgn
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
    with open("a.pgn") as file:
        games = list(iter(lambda: chess.pgn.read_game(file), None))
    assert len(games) == 4
    for game in games:
        assert not game.errors
        assert len(list(game.mainline())) == int(game.headers["PlyCount"])
        assert game.end().board().result(claim_draw=True) == game.headers["Result"]
    assert run("pgn-extract -s -o b.pgn a.pgn") == ""
    assert run("ettu stats b.pgn") == run("ettu stats a.pgn")


def test_gnu_parallel_spreads_a_tournament():
    match = "ettu match -variant shatren -each depth=2 -rounds 6 -games 2"
    run(f"parallel -q {match} -shard {{}}/4 -pgnout part{{}}.pgn -resume ::: 1 2 3 4")
    whole = run(match)
    tables = run("ettu stats part1.pgn part2.pgn part3.pgn part4.pgn")
    assert tables.startswith("12 games") and whole.endswith(tables)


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
