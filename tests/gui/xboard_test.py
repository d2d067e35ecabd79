"""Ettu in the real XBoard. It needs a display, xboard, xdotool, and the binary in $ETTU."""

import os
import re
import subprocess
import time
from collections import Counter
from pathlib import Path

import pytest

ETTU = Path(os.environ["ETTU"]).resolve()
PATIENCE_SECONDS = 60
LEAPING_GAMES = ["shatren", "chadarangam"]
GAMES = [*LEAPING_GAMES, "shatranj", "chaturanga"]


def wait_for(probe):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := probe()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def xdotool(*arguments):
    return subprocess.run(["xdotool", *map(str, arguments)], capture_output=True, text=True).stdout


class XBoard:
    def __init__(self, folder, variant, *arguments):
        self.log, self.saved, self.seen = folder / "xboard.debug", folder / "saved.pgn", 0
        self.log.write_text("")
        is_known = variant == "shatranj"
        referee = ["-testLegality", str(is_known).lower(), "-testClaims", str(is_known).lower()]
        manual = ["-fcp", ETTU, "-variant", variant, *referee]
        quiet = ["-size", "49", "-xanimate", "-xexit", "-soundProgram", "", "-saveSettingsOnExit", "false"]
        files = ["-sgf", self.saved, "-debug", "-nameOfDebugFile", self.log]
        self.process = subprocess.Popen(
            ["xboard", *manual, *quiet, *files, *arguments],
            env={**os.environ, "HOME": str(folder)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()
        assert not re.search(r"<(first |second): (Illegal|Error|tellusererror)", self.log.read_text())

    def expect(self, pattern):
        """Waits for the next line of the conversation that ends in `pattern`."""
        line = re.compile(f"first : {pattern}$", re.MULTILINE)
        self.seen = wait_for(lambda: line.search(self.log.read_text(), self.seen)).end()

    def click(self, square):
        window = wait_for(lambda: xdotool("search", "--onlyvisible", "--class", "xboard").split())[0]
        width, height = map(int, re.search(r"Geometry: (\d+)x(\d+)", xdotool("getwindowgeometry", window)).groups())
        x, y = (ord(square[0]) - ord("a") + 0.5) * width / 8, height - (int(square[1]) - 0.5) * width / 8
        xdotool("mousemove", "--window", window, int(x), int(y), "click", 1)

    def move(self, move):
        """Makes a move with two clicks, and checks that it reaches the engine as `move`."""
        self.click(move[:2])
        self.expect("highlight .*")
        self.click(move[2:4])
        self.expect(move)

    def finish(self):
        return self.process.communicate(timeout=PATIENCE_SECONDS)[0]


def ettu(*arguments):
    run = subprocess.run([ETTU, *arguments], capture_output=True, text=True, check=True)
    assert run.stderr == ""
    return run.stdout


@pytest.mark.parametrize("variant", GAMES)
def test_stats_reads_a_match_with_the_results_that_xboard_saw(tmp_path, variant):
    match = ["-scp", ETTU, "-mg", "4", "-depth", "3", "-secondOptions", "Skill Level=5", "-matchPause", "1000"]
    with XBoard(tmp_path, variant, *match) as xboard:
        score = re.search(r"final score (\d+)-(\d+)-(\d+)", xboard.finish())
    wins, losses, draws = map(int, score.groups())
    assert wins + losses + draws == 4

    # The engines have one name, so the tables go by colour.
    pgn, stats = xboard.saved.read_text(), ettu("stats", xboard.saved)
    results = Counter(re.findall(r'\[Result "(.*)"\]', pgn))
    assert results["1/2-1/2"] == draws
    assert "False" not in pgn and "Forfeit" not in pgn
    assert f"4 games of {variant}" in stats
    assert f"Wins: {results['1-0']}, Losses: {results['0-1']}, Draws: {draws}" in stats
    for ending, count in Counter(re.findall(r"^\{([a-z ]+)\} [01]", pgn, re.MULTILINE)).items():
        assert f"{count}  {ending}" in stats


@pytest.mark.parametrize("variant", ["shatranj", "chaturanga"])
def test_a_person_jumps_an_alfil_and_makes_a_ferz(tmp_path, variant):
    position = tmp_path / "position.fen"
    position.write_text("7k/P6p/8/8/8/8/3P4/2B1K3 w - - 0 1\n")
    with XBoard(tmp_path, variant, "-depth", "2", "-lpf", position) as xboard:
        xboard.expect("setboard .*")
        for move in ["c1e3", "a7a8q", "a8b7"]:
            xboard.move(move)
            xboard.expect("move .*")


def test_xboard_accepts_a_win_by_baring(tmp_path):
    position = tmp_path / "position.fen"
    position.write_text("k7/8/8/8/8/8/7p/K6R w 0 1\n")
    with XBoard(tmp_path, "shatranj", "-scp", ETTU, "-mg", "2", "-depth", "3", "-lpf", position) as xboard:
        assert "final score 1-1-0" in xboard.finish()
    assert re.findall(r'\[Result "(.*)"\]', xboard.saved.read_text()) == ["1-0", "1-0"]
    assert "2  bare king" in ettu("stats", xboard.saved)


@pytest.mark.parametrize("variant", LEAPING_GAMES)
def test_a_person_leaps_takes_the_move_back_and_analyses(tmp_path, variant):
    with XBoard(tmp_path, variant, "-depth", "2") as xboard:
        xboard.expect("setup .*")
        xboard.move("e1f3")
        xboard.expect("move .*")
        xdotool("key", "ctrl+x")
        xboard.expect("remove")
        xboard.move("e1d3")
        xboard.expect("move .*")
        xdotool("key", "ctrl+a")
        xboard.expect("analyze")
        xboard.expect(r"5 -?\d+ \d+ \d+ [a-h][1-8].*")


def test_promotions_by_file_and_a_pawn_that_stays_are_saved_and_reloaded(tmp_path):
    moves, position = ["h7h8r", "e7e8p", "g7g8n"], tmp_path / "position.fen"
    position.write_text("8/4P1PP/8/8/k7/8/8/4K3 w - - 0 1\n")
    with XBoard(tmp_path, "shatren", "-depth", "2", "-lpf", position) as xboard:
        xboard.expect("setup .*")
        for move in moves:
            xboard.move(move)
            xboard.expect("move .*")
        xdotool("key", "ctrl+q")
        xboard.finish()

    game = xboard.saved.rename(tmp_path / "game.pgn")
    assert re.findall(r"8=(\w)", game.read_text()) == ["R", "P", "N"]
    with XBoard(tmp_path, "shatren", "-lgf", game, "-td", "0") as xboard:
        for move in moves:
            xboard.expect(move)
        xboard.click("e1")
        xdotool("key", "ctrl+a")
        xboard.expect("analyze")
        xboard.expect(r"1 \d+ \d+ \d+ [a-h][1-8].*")
