#!/usr/bin/env python3
"""Has Ettu play itself at chess with python-chess as the client and referee, and fails on any fault.

An illegal move or a crash raises an exception. A loss on time is counted, with no margin allowed.
"""

import argparse
import collections
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import chess
import chess.engine


def opening(number: int) -> chess.Board:
    """Two random moves each. Every fourth game is Chess960."""
    rng = random.Random(number)
    board = chess.Board.from_chess960_pos(rng.randrange(960)) if number % 4 == 3 else chess.Board()
    while board.ply() < 4 and not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
    return board


def play(program: str, board: chess.Board, base: float, increment: float) -> str:
    """Plays one game, and says how it ended."""
    clocks = dict.fromkeys(chess.COLORS, base)
    start = chess.engine.SimpleEngine.popen_uci
    with start(program) as white, start(program) as black:
        while not (board.is_game_over() or board.halfmove_clock >= 100 or board.is_repetition()):
            limit = chess.engine.Limit(
                white_clock=clocks[chess.WHITE],
                black_clock=clocks[chess.BLACK],
                white_inc=increment,
                black_inc=increment,
            )
            asked = time.perf_counter()
            move = (white if board.turn else black).play(board, limit).move
            clocks[board.turn] -= time.perf_counter() - asked
            if clocks[board.turn] < 0:
                return "time loss"
            if move is None or not board.is_legal(move):
                raise ValueError(f"{move} is illegal in {board.fen()}")
            clocks[board.turn] += increment
            board.push(move)
    return "checkmate" if board.is_checkmate() else "draw"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ettu", help="the binary")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--base", type=float, default=1.0, help="seconds")
    parser.add_argument("--increment", type=float, default=0.01, help="seconds")
    parser.add_argument("--concurrency", type=int, default=2)
    args = parser.parse_args()
    with ThreadPoolExecutor(args.concurrency) as pool:
        games = pool.map(lambda number: play(args.ettu, opening(number), args.base, args.increment), range(args.games))
        endings = collections.Counter(games)
    print(f"{args.games} games: {dict(endings)}")
    sys.exit(1 if endings["time loss"] else 0)


if __name__ == "__main__":
    main()
