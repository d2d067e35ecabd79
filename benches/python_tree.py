#!/usr/bin/env python3
"""Walks a game tree through `legal_moves`, `push` and `pop`, in python-chess's chess and in each game of `import ettu`.

It fails if any of ours is the slower. The installed wheel must be a release build.
"""

import argparse
import sys
import time

import chess
import ettu


def walk(board: chess.Board, depth: int) -> int:
    """Plays every move, also at the last ply, and counts them."""
    count = 0
    for move in board.legal_moves:
        board.push(move)
        count += 1 + (walk(board, depth - 1) if depth > 1 else 0)
        board.pop()
    return count


def speed(board: chess.Board, depth: int) -> float:
    start = time.process_time()
    return walk(board, depth) / (time.process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--depth", type=int, default=4)
    parser.add_argument("--rounds", type=int, default=5, help="the best of these counts")
    args = parser.parse_args()

    boards = {"chess": chess.Board()} | {game: ettu.Board(game) for game in ettu.GAMES}
    rounds = [{game: speed(board, args.depth) for game, board in boards.items()} for _ in range(args.rounds)]
    best = {game: max(speeds[game] for speeds in rounds) for game in boards}
    print(f"Python {sys.version.split()[0]}, python-chess {chess.__version__}, moves in a second of CPU time")
    for game, moves in best.items():
        print(f"{game:12} {moves:9,.0f} {moves / best['chess']:5.2f}")
    sys.exit(min(best.values()) < best["chess"])


if __name__ == "__main__":
    main()
