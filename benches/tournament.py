#!/usr/bin/env python3
"""Measure what `ettu match` costs beside its engines, and how fast `ettu stats` reads. Linux only.

    tournament.py ETTU referee [GAMES ...]   the referee's own processor time for each move, and its peak memory
    tournament.py ETTU stats [GAMES ...]     the time and peak memory that it takes to read so many games

The games are Shatren self-play at depth 1, with a comment on every move.
"""

from __future__ import annotations

import argparse
import os
import re
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

DEFAULT_GAMES = {"referee": [200, 2000], "stats": [100_000]}
SAMPLE_GAMES = 500


@dataclass(frozen=True)
class Cost:
    wall_seconds: float
    own_seconds: float
    peak_mebibytes: float


def measure(command: list[str], folder: Path) -> Cost:
    """Run a command. Its children are left out, which rules out getrusage."""
    start, peak = time.perf_counter(), 0
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        proc = Path("/proc", str(process.pid))
        while not os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            peak = max([peak, *map(int, re.findall(r"VmHWM:\s*(\d+)", (proc / "status").read_text()))])
            time.sleep(0.02)
        user_ticks, system_ticks = map(int, (proc / "stat").read_text().rpartition(")")[2].split()[11:13])
    if process.returncode:
        raise SystemExit(f"ettu {command[1]} failed")
    return Cost(time.perf_counter() - start, (user_ticks + system_ticks) / os.sysconf("SC_CLK_TCK"), peak / 1024)


def play(ettu: str, games: int, folder: Path) -> tuple[Cost, int]:
    """Play a match into games.pgn, and give its cost and its number of plies."""
    pgn = folder / "games.pgn"
    pgn.unlink(missing_ok=True)
    book = f"book --variant shatren --count {games} --margin 9999 --output book.epd"
    subprocess.run([ettu, *book.split()], cwd=folder, check=True)
    flags = f"-variant shatren -each depth=1 option.Hash=1 -rounds {games} -openings file=book.epd -pgnout {pgn.name}"
    cost = measure([ettu, "match", *flags.split()], folder)
    return cost, sum(map(int, re.findall(r'\[PlyCount "(\d+)"', pgn.read_text())))


def referee(ettu: str, counts: list[int], folder: Path) -> None:
    for games in counts:
        cost, plies = play(ettu, games, folder)
        own, wall = (1000 * seconds / plies for seconds in (cost.own_seconds, cost.wall_seconds))
        print(f"{games} games: {own:.3f} ms a move ({wall:.3f} with the engines), {cost.peak_mebibytes:.1f} MiB")


def stats(ettu: str, counts: list[int], folder: Path) -> None:
    _, plies = play(ettu, SAMPLE_GAMES, folder)
    size = (folder / "games.pgn").stat().st_size
    print(f"a game has {plies / SAMPLE_GAMES:.0f} plies and {size / SAMPLE_GAMES:.0f} bytes on average")
    for games in counts:
        copies = max(1, games // SAMPLE_GAMES)
        cost = measure([ettu, "stats", "--keep-repeats", *["games.pgn"] * copies], folder)
        print(f"{copies * SAMPLE_GAMES} games: {cost.wall_seconds:.2f} s, {cost.peak_mebibytes:.1f} MiB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("ettu", type=Path)
    parser.add_argument("benchmark", choices=DEFAULT_GAMES)
    parser.add_argument("games", type=int, nargs="*")
    args = parser.parse_args()
    benchmark = referee if args.benchmark == "referee" else stats
    with tempfile.TemporaryDirectory() as folder:
        benchmark(str(args.ettu.resolve()), args.games or DEFAULT_GAMES[args.benchmark], Path(folder))


if __name__ == "__main__":
    main()
