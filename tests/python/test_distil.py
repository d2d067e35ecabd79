"""`ettu datagen --distil` gives each position the score that Stockfish's `eval` gives it."""

import os
import re
import struct
import subprocess

import chess

STOCKFISH_UNITS_PER_PAWN = 361
STOCKFISH_UNITS_PER_CENTIPAWN_OF_OURS = 3


def games(data):
    """Reads the format as the manual gives it."""
    payloads, offset = [], 12
    while offset < len(data):
        (length,) = struct.unpack_from("<H", data, offset)
        payloads.append(data[offset + 4 : offset + 4 + length])
        offset += length + 8
    for payload in payloads[1:]:
        line, _, plies = payload[9:].partition(b"\n")
        yield payload[8], line.decode().split(";")[1], struct.iter_unpack("<Hh", plies)


def test_the_scores_are_stockfishs(tmp_path):
    subprocess.run(["stockfish", "export_net", "oracle"], cwd=tmp_path, check=True)
    datagen = "datagen games --variant chess --games 20 --distil oracle"
    subprocess.run([os.environ["ETTU"], *datagen.split()], cwd=tmp_path, check=True)

    commands, ours = "", []
    for result, fen, plies in games((tmp_path / "games").read_bytes()):
        assert result == 3
        board = chess.Board(fen)
        for move, score in plies:
            if not board.is_check():
                commands += f"position fen {board.fen()}\neval\n"
                ours.append(score if board.turn == chess.WHITE else -score)
            kind = move >> 12 & 7
            board.push(chess.Move(move & 63, move >> 6 & 63, kind + 1 if 1 <= kind <= 4 else None))

    said = subprocess.run(["stockfish"], input=commands, capture_output=True, text=True, check=True).stdout
    theirs = [
        float(pawns) * STOCKFISH_UNITS_PER_PAWN for pawns in re.findall(r"^NNUE evaluation +([-+]\S+)", said, re.M)
    ]
    assert len(theirs) == len(ours) > 500
    # Both sides round.
    assert max(abs(a * STOCKFISH_UNITS_PER_CENTIPAWN_OF_OURS - b) for a, b in zip(ours, theirs, strict=True)) < 6
