"""Chess PGN that `ettu analyse` annotates loads in python-chess, with nothing of the original lost."""

import io
import os
import random
import subprocess

import chess
import chess.pgn
import pytest

SITE_EXPORT = r"""[Event "Rated blitz game"]
[Site "C:\games\a \"b\""]
[White "Wéiß, Rāju"]
[Black "Black"]
[Result "0-1"]
[Variant "Standard"]
[Annotator "White"]

{ Before. } 1. f3?! { [%eval -0.6] [%clk 0:03:00] } 1... e5 { Two

paragraphs (and [more]). } ( { Or } 1... d5 $14 2. e4 ( 2. -- e5 ) ) { After. } 2. g4 Qh4# { Mate. } 0-1

[Event "No moves"]
[Result "1/2-1/2"]

1/2-1/2
"""


def grow(node, rng, plies):
    """Adds random moves, with comments, glyphs and variations."""
    for _ in range(plies):
        moves = list(node.board().legal_moves)
        if not moves:
            return
        main, *others = rng.sample(moves, min(len(moves), rng.choice([1, 1, 1, 2, 3])))
        following = node.add_variation(main, comment=rng.choice(["", "naïve; 100% {sure", "[%csl Ga1] 1-0"]))
        following.nags = set(rng.sample([1, 2, 5, 14, 146], rng.randrange(2)))
        for move in others:
            grow(node.add_variation(move, starting_comment=rng.choice(["", "Instead"])), rng, plies // 10)
        node = following


def random_game(seed):
    rng = random.Random(seed)
    boards = [
        chess.Board(),
        chess.Board.from_chess960_pos(rng.randrange(960)),
        chess.Board("r3k2r/1P4P1/8/8/3pP3/8/1p4p1/R3K2R b KQkq e3 0 30"),
    ]
    game = chess.pgn.Game.from_board(boards[seed % 3])
    grow(game, rng, 40)
    return f"{game}\n\n"


def load(text):
    stream = io.StringIO(text)
    games = list(iter(lambda: chess.pgn.read_game(stream), None))
    assert [error for game in games for error in game.errors] == []
    return games


def assert_keeps(original, annotated):
    assert annotated.move == original.move
    assert original.nags <= annotated.nags
    assert set(original.comments) <= set(annotated.comments)
    assert getattr(original, "starting_comments", None) == getattr(annotated, "starting_comments", None)
    assert len(annotated.variations) >= len(original.variations)
    for before, after in zip(original.variations, annotated.variations, strict=False):
        assert_keeps(before, after)


def annotate(text):
    command = [os.environ["ETTU"], "analyse", "-", "--depth", "3", "--multipv", "2"]
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=True).stdout


@pytest.mark.parametrize("text", [SITE_EXPORT, "".join(map(random_game, range(12)))], ids=["export", "random"])
def test_nothing_is_lost(text):
    for original, annotated in zip(load(text), load(annotate(text)), strict=True):
        assert original.headers.items() <= annotated.headers.items()
        assert_keeps(original, annotated)
        assert all(node.eval() is not None for node in annotated.mainline())


def test_evals_and_marks_mean_the_same_to_python_chess():
    *_, blunder, mate = load(annotate(SITE_EXPORT))[0].mainline()
    assert blunder.nags == {chess.pgn.NAG_BLUNDER}
    assert blunder.eval().white().mate() == -1
    assert mate.eval().black().score(mate_score=1000) == 1000
