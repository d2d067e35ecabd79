#!/usr/bin/env python3
"""Measures Ettu's search speed beside its peers, its scaling to two threads, its latency and its memory.

The runs take turns, so that a machine whose speed drifts treats all alike. Linux only.
"""

import argparse
import re
import statistics
import subprocess
import time
from pathlib import Path

BENCH = Path(__file__).parent.parent / "crates/search/src/bench.txt"
MILLISECONDS = 300
DEBIANS_ENGINES = ["/usr/games/fairy-stockfish", "/usr/games/stockfish"]


def bench_speed(program: str, threads: int) -> int:
    output = subprocess.check_output([program, "bench", "14", "--threads", str(threads)], text=True)
    return int(re.findall(r"(\d+) nps$", output)[-1])


class Engine:
    def __init__(self, program: str) -> None:
        self.process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)

    def ask(self, commands: str, answer: str) -> str:
        """What it says before the answer."""
        assert self.process.stdin and self.process.stdout
        print(commands, file=self.process.stdin)
        said = ""
        for line in self.process.stdout:
            if line.startswith(answer):
                return said
            said += line
        raise EOFError(f"no {answer} after {commands!r}")

    def speed(self, fen: str) -> int:
        self.ask("ucinewgame\nisready", "readyok")
        said = self.ask(f"position fen {fen}\ngo movetime {MILLISECONDS}", "bestmove")
        return int(re.findall(r" nps (\d+)", said)[-1])

    def peak_mib(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024


def speeds(programs: list[str], runs: int) -> list[float]:
    """Each engine's mean nodes a second on the chess positions of `ettu bench`."""
    fens = re.findall(r"^chess;(.*)", BENCH.read_text(), re.MULTILINE)
    engines = [Engine(program) for program in programs]
    rows = [[engine.speed(fen) for engine in engines] for fen in fens * runs]
    for engine in engines:
        engine.process.communicate("quit\n")
    return [statistics.mean(column) for column in zip(*rows, strict=True)]


def responsiveness(program: str, hash_mib: int) -> tuple[float, float, float]:
    """Milliseconds to `uciok`, milliseconds from `stop` to `bestmove`, and MiB beyond the hash table."""
    started = time.perf_counter()
    engine = Engine(program)
    engine.ask("uci", "uciok")
    ready = time.perf_counter()
    engine.ask(f"setoption name Hash value {hash_mib}\nsetoption name Threads value 2\ngo infinite", "info depth 14")
    stopped = time.perf_counter()
    engine.ask("stop", "bestmove")
    figures = 1000 * (ready - started), 1000 * (time.perf_counter() - stopped), engine.peak_mib() - hash_mib
    engine.process.communicate("quit\n")
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ettu", help="the binary")
    parser.add_argument("peers", nargs="*", default=DEBIANS_ENGINES, help="UCI engines to set beside it")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    programs = [args.ettu, *args.peers]
    found = speeds(programs, args.runs)
    for program, speed in zip(programs, found, strict=True):
        print(f"{Path(program).name:18} {speed:12,.0f} nodes/s; Ettu is {found[0] / speed:.2f} times that")
    pairs = [[bench_speed(args.ettu, threads) for threads in (1, 2)] for _ in range(3 * args.runs)]
    ratios = sorted(two / one for one, two in pairs)
    print(f"two threads        {statistics.median(ratios):.2f} times one, from {ratios[0]:.2f} to {ratios[-1]:.2f}")
    trials = [responsiveness(args.ettu, 64) for _ in range(20)]
    for name, column in zip(("uciok, ms", "stop, ms", "MiB beyond Hash"), zip(*trials, strict=True), strict=True):
        print(f"{name:18} median {statistics.median(column):5.1f}, worst {max(column):5.1f}")


if __name__ == "__main__":
    main()
