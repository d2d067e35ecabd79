import random
import subprocess

import ettu
import pytest

PRESET = "default preset var preset var "


def run(*words, text=None):
    command = [ettu.binary(), *map(str, words)]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


@pytest.fixture(scope="session", name="run")
def run_fixture():
    """Runs the `ettu` command."""
    return run


@pytest.fixture(scope="session")
def random_rules():
    """A game with house rules from the engine's own list of options."""
    lines = [line for line in run(text="uci\n").splitlines() if PRESET in line]
    switches = {line.split()[2]: line.split(PRESET)[1].split(" var ") for line in lines}
    assert "BareKing" in switches

    def choose(rng):
        rules = rng.choice(ettu.GAMES)
        for switch, values in switches.items():
            try:
                rules = ettu.Board(f"{rules},{switch}={rng.choice(values)}").rules
            except ValueError as error:
                assert switch in str(error)
        return rules

    return choose


@pytest.fixture(scope="session")
def random_games(random_rules):
    """Boards at the end of seeded games, in which pawns run and men are taken."""
    boards = []
    for seed in range(60):
        rng = random.Random(seed)
        board = ettu.Board(ettu.GAMES[seed] if seed < len(ettu.GAMES) else random_rules(rng))
        while not board.is_game_over(claim_draw=board.halfmove_clock > 60):
            moves = list(board.legal_moves)
            board.push(rng.choices(moves, [4 if board.is_zeroing(move) else 1 for move in moves])[0])
        boards.append(board)
    return boards
