#!/usr/bin/env python3
"""Measures Ettu's search speed beside Debian's engines, its scaling to two threads, its latency and its memory.

The runs take turns, so that a machine whose speed drifts treats all alike. Each figure is a median. Linux only.
"""

import argparse
import re
import statistics
import subprocess
import time
from pathlib import Path


def nodes_per_second(command: list[str]) -> int:
    output = subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout
    ours, theirs = re.findall(r"(\d+) nps$|Nodes/second\s*: (\d+)", output)[-1]
    return int(ours or theirs)


class Engine:
    def __init__(self, program: str) -> None:
        self.process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)

    def ask(self, commands: str, answer: str) -> None:
        assert self.process.stdin and self.process.stdout
        print(commands, file=self.process.stdin)
        if not any(line.startswith(answer) for line in self.process.stdout):
            raise EOFError(f"no {answer} after {commands!r}")

    def peak_mib(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024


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
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    benches = {
        "ettu": [args.ettu, "bench"],
        "fairy-stockfish": ["/usr/games/fairy-stockfish", "bench"],
        "stockfish": ["/usr/games/stockfish", "bench"],
    }
    runs = [[nodes_per_second(command) for command in benches.values()] for _ in range(args.runs)]
    speeds = [statistics.median(column) for column in zip(*runs, strict=True)]
    for name, speed in zip(benches, speeds, strict=True):
        print(
            f"{name:18} {speed:12,.0f} nodes/s  {speed / speeds[0]:5.2f} of ettu, ettu {speeds[0] / speed:5.2f} of it"
        )
    pairs = [[nodes_per_second([args.ettu, "bench", "14", "--threads", n]) for n in "12"] for _ in range(3 * args.runs)]
    ratios = sorted(two / one for one, two in pairs)
    print(f"two threads        {statistics.median(ratios):.2f} times one, from {ratios[0]:.2f} to {ratios[-1]:.2f}")
    trials = [responsiveness(args.ettu, 64) for _ in range(20)]
    for name, column in zip(("uciok, ms", "stop, ms", "MiB beyond Hash"), zip(*trials, strict=True), strict=True):
        print(f"{name:18} median {statistics.median(column):5.1f}, worst {max(column):5.1f}")


if __name__ == "__main__":
    main()
