#!/usr/bin/env python3
"""Replay the Shatren and Chadarangam games that `ettu match` wrote, with baseline/reference.py as the judge.

Every move must be legal and in exact SAN, and no game may go on after its end. A game that ended normally must have
the model's result. Adjudications and forfeits are counted by their Termination tag, and forfeits by their loser too.
The exit status is 1 if a game is wrong or there is none.
"""

from __future__ import annotations

import argparse
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from multiprocessing import Pool
from pathlib import Path

from baseline.reference import NAMES, PRESETS, Position, outcome, parse_rules

TAG = re.compile(r'^\[(\w+) "(.*)"\]\s*$', re.MULTILINE)
COMMENT_OR_NUMBER = re.compile(r"\{[^}]*\}|\d+\.+")
LOSER = {"1-0": "Black", "0-1": "White"}


class Disagreement(Exception):
    """The record and the model differ."""


@dataclass(frozen=True)
class Verdict:
    text: str
    confirmed: bool
    plies: int = 0


def read_games(paths: list[Path]) -> Iterator[tuple[str, str]]:
    """The place and the text of each game."""
    for path in paths:
        texts = re.split(r"^(?=\[Event )", path.read_text(encoding="utf-8-sig"), flags=re.MULTILINE)
        for number, text in enumerate(filter(str.strip, texts), start=1):
            yield f"{path}, game {number}", text


def san(position: Position, move: str, legal: list[str]) -> str:
    """A legal move's SAN, without its check mark."""
    origin, target = move[:2], move[2:4]
    piece = position.board[NAMES.index(origin)]
    if piece in "Pp":
        capture = f"{origin[0]}x" if origin[0] != target[0] else ""
        return capture + target + (f"={move[4].upper()}" if move[4:] else "")
    rivals = [m[:2] for m in legal if m != move and m[2:4] == target and position.board[NAMES.index(m[:2])] == piece]
    hint = next(hint for hint in ("", origin[0], origin[1], origin) if not any(hint in rival for rival in rivals))
    return piece.upper() + hint + ("x" if position.is_enemy(NAMES.index(target)) else "") + target


def replay(start: Position, words: list[str]) -> tuple[str, str] | None:
    """Play the moves, and give the outcome if they end the game."""
    game = [start]
    ending = outcome(game)
    for word in words:
        position, bare = game[-1], word.rstrip("+#")
        if ending:
            raise Disagreement(f"{word} follows the end by {ending[1]} in {position.fen()}")
        legal = position.legal_moves()
        move = next((move for move in legal if move[2:4] in bare and san(position, move, legal) == bare), None)
        if move is None:
            raise Disagreement(f"{word} is not a legal move in {position.fen()}")
        game.append(position.play(move))
        ending = outcome(game)
        mark = "#" if ending and ending[1] == "checkmate" else "+" if game[-1].in_check() else ""
        if word != bare + mark:
            raise Disagreement(f"{word} should be {bare}{mark} in {position.fen()}")
    return ending


def confirm(text: str) -> Verdict:
    tags = dict(TAG.findall(text))
    *words, result = COMMENT_OR_NUMBER.sub(" ", TAG.sub("", text)).split() or ["*"]
    if result not in ("1-0", "0-1", "1/2-1/2") or result != tags.get("Result"):
        raise Disagreement(f"the moves end with {result}, and the Result tag is {tags.get('Result')}")
    if tags.get("Variant") not in PRESETS:
        raise Disagreement(f"the model does not know the variant {tags.get('Variant', 'chess')}")
    rules = parse_rules(",".join(tags[name] for name in ("Variant", "Rules") if tags.get(name)))
    ending = replay(Position.from_fen(rules, tags.get("FEN", "startpos")), words)
    termination = tags.get("Termination", "normal")
    if ending and (result, termination) == (ending[0], "normal"):
        return Verdict(ending[1], True, len(words))
    if ending or termination == "normal":
        raise Disagreement(f"the record says {result} ({termination}), and the model {ending or 'plays on'}")
    is_forfeit = termination != "adjudication" and result in LOSER
    return Verdict(termination + (f" by {tags[LOSER[result]]}" if is_forfeit else ""), True, len(words))


def judge(game: tuple[str, str]) -> Verdict:
    place, text = game
    try:
        return confirm(text)
    except Disagreement as disagreement:
        return Verdict(f"{place}: {disagreement}", False)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pgn", nargs="+", type=Path)
    parser.add_argument("--jobs", type=int, help="processes to use (default: one for each core)")
    args = parser.parse_args()
    try:
        games = list(read_games(args.pgn))
    except (OSError, UnicodeError) as error:
        parser.error(str(error))
    with Pool(args.jobs) as pool:
        verdicts = pool.map(judge, games)
    confirmed = [verdict for verdict in verdicts if verdict.confirmed]
    for verdict in verdicts:
        if not verdict.confirmed:
            print(verdict.text, file=sys.stderr)
    for ending, count in Counter(verdict.text for verdict in confirmed).most_common():
        print(f"{count:7} {ending}")
    print(f"{len(confirmed)} of {len(games)} games confirmed, {sum(verdict.plies for verdict in confirmed)} plies")
    return 0 if games and len(confirmed) == len(games) else 1


if __name__ == "__main__":
    sys.exit(main())
