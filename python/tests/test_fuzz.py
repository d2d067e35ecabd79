"""Nothing that Python can pass may panic. A panic is no `Exception`, so it would fail these tests."""

import collections
import contextlib
import inspect
import io
import random

import chess
import chess.pgn
import ettu

NUMBERS = [-1, 0, 1, 5, 6, 7, 63, 64, 255, 256, 2**32 - 1, 2**32, 2**64 - 1, 2**64]
FIELDS = "pawns knights bishops rooks queens kings occupied turn ep_square halfmove_clock fullmove_number".split()
SIGNS = 'KQRBNPkqrbnpabcdefgh0123456789/ -=x+#O@,{}()[]"\\\n\0é♔–\ud800'


def garble(rng, text):
    letters = list(text)
    for _ in range(rng.randrange(4)):
        at = rng.randrange(len(letters) + 1)
        letters[at : at + rng.randrange(3)] = rng.choices(SIGNS, k=rng.randrange(3))
    return "".join(letters)


def anything(rng, board, name):
    """Mostly of the kind that a parameter's name asks for."""
    number = rng.choice(NUMBERS) if rng.random() < 0.2 else rng.randrange(64)
    move = chess.Move(rng.randrange(64), number, rng.choice([None] * 20 + NUMBERS), rng.choice([None] * 9 + [1]))
    with contextlib.suppress(Exception):
        move = rng.choice([move, chess.Move.null(), *rng.choices(list(board.pseudo_legal_moves), k=4)])
    kinds = {
        "move": move,
        "square": number,
        "color": rng.random() < 0.5,
        "mask": rng.getrandbits(64),
        "piece": chess.Piece(rng.randrange(8), rng.random() < 0.5),
        "fen": garble(rng, board.starting_fen),
        "epd": garble(rng, f"{board.starting_fen[:-4]} bm Nf3;"),
        "san": garble(rng, rng.choice(["Kf3", "exd8=Q+", "O-O", "Ng1-f3"])),
        "uci": garble(rng, rng.choice(["e2e3", "a7a8q"])),
        "variation": [move, move],
    }
    fitting = [value for kind, value in kinds.items() if kind in name and rng.random() < 0.9]
    return rng.choice(fitting or [*kinds.values(), None, 1.5, b"e2e4"])


def crowd(rng, board):
    """Any number of any men, and two kings."""
    squares = rng.sample(chess.SQUARES, rng.randrange(2, 65))
    letters = ["K", "k", *rng.choices(rng.sample("QRBNPqrbnp", 3), k=62)]
    board.set_piece_map(dict(zip(squares, map(chess.Piece.from_symbol, letters), strict=False)))
    board.turn, board.ep_square = rng.random() < 0.5, rng.choice([None, rng.randrange(64)])


def test_no_method_of_a_board_panics(random_games):
    rng, answers = random.Random(1), collections.Counter()
    own = [name for name, member in vars(ettu.Board).items() if inspect.isfunction(member) and name[0] != "_"]
    methods = [*own, "outcome", "fen", "pop", "set_epd", "set_piece_at", "can_claim_draw", "gives_check"]
    for _ in range(1000):
        board = rng.choice(random_games).copy()
        for _ in range(rng.randrange(board.ply())):
            board.pop()
        if rng.random() < 0.4:
            crowd(rng, board)
        if rng.random() < 0.3:
            setattr(board, rng.choice(FIELDS), rng.choice([*NUMBERS, rng.getrandbits(64)]))
        for name in rng.choices(methods, k=15):
            method = getattr(board, name)
            parameters = [it for it in inspect.signature(method).parameters.values() if it.kind != it.KEYWORD_ONLY]
            arguments = [anything(rng, board, it.name) for it in parameters]
            with contextlib.suppress(Exception):
                method(*arguments)
                answers[name] += 1
    assert all(answers[name] > 20 for name in ["push", "san", "set_fen", "attackers_mask", "outcome"])


def test_no_text_panics_the_readers(random_games):
    rng, sound = random.Random(2), 0
    for _ in range(1500):
        board = rng.choice(random_games)
        game, house_rules = (board.rules + ",").split(",", 1)
        tags = {"Variant": game, "Rules": house_rules, "FEN": board.starting_fen}
        header = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
        text = garble(rng, f"{header}\n1. e3 {{a}} (1. Nf3 $1 -- (1... a6)) e6 *")
        with contextlib.suppress(Exception):
            sound += sum(not read.errors for read in ettu.read_games(io.StringIO(text)))
        with contextlib.suppress(Exception):
            chess.pgn.Headers({name: garble(rng, value) for name, value in tags.items()}).board()
        with contextlib.suppress(Exception):
            ettu.Board(garble(rng, board.rules))
    assert 300 < sound < 1400


def test_no_board_panics_a_probe(random_games):
    rng, tablebase, found = random.Random(3), ettu.open_tablebase(), 0
    for _ in range(150):
        board = ettu.Board(rng.choice(random_games[:8]).rules)
        men = map(chess.Piece.from_symbol, ["K", "k", rng.choice("QRBNqrbnK")])
        board.set_piece_map(dict(zip(rng.sample(chess.SQUARES, 3), men, strict=True)))
        board.halfmove_clock = rng.choice([0, 99, 100, 139, 140, *NUMBERS])
        with contextlib.suppress(ValueError):
            found += tablebase.probe_wdl(board) in range(-2, 3)
    assert found > 30
