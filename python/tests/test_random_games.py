"""Random games under random house rules, held against the `ettu` command."""

import io
import pickle
import random
import re

import chess
import chess.pgn
import ettu


def positions(boards, every):
    for number, end in enumerate(boards):
        board = end.copy()
        while board.move_stack:
            if (board.ply() + number) % every == 0:
                yield board.copy()
            board.pop()


def perft(board, depth):
    if depth == 1:
        return board.legal_moves.count()
    leaves = 0
    for move in board.legal_moves:
        board.push(move)
        leaves += perft(board, depth - 1)
        board.pop()
    return leaves


def test_the_games_reach_every_rule(random_games):
    endings = {board.outcome(claim_draw=True).termination.name for board in random_games}
    assert endings >= {"CHECKMATE", "VARIANT_LOSS", "VARIANT_DRAW", "INSUFFICIENT_MATERIAL"}
    assert any(board.pawns & chess.BB_BACKRANKS for board in random_games)
    assert any(board.has_legal_en_passant() for board in positions(random_games, 1))


def test_perft_is_the_engines(random_games, run):
    for board in positions(random_games, 60):
        shares = {}
        for move in board.legal_moves:
            board.push(move)
            shares[move.uci()] = perft(board, 2)
            board.pop()
        output = run("perft", 3, "--variant", board.rules, "--fen", board.fen(), "--threads", 1)
        assert shares == {move: int(count) for move, count in re.findall(r"^([a-h]\d\w+): (\d+)", output, re.M)}


def test_the_engine_reads_our_pgn_and_both_readers_read_its_own(random_games, run, tmp_path):
    ours, theirs = tmp_path / "ours.pgn", tmp_path / "theirs.pgn"
    games = [chess.pgn.Game.from_board(board) for board in random_games[:10]]
    ours.write_text("\n\n".join(map(str, games)))
    run("analyse", ours, "--depth", 1, "--output", theirs)
    with theirs.open() as file:
        plain = list(iter(lambda: chess.pgn.read_game(file), None))
    for board, *read in zip(random_games[:10], plain, ettu.read_games(theirs), strict=True):
        for game in read:
            end = game.end().board()
            assert (game.errors, end, end.move_stack) == ([], board, board.move_stack)


def test_every_result_stands_before_the_engines_reader(random_games):
    for board in random_games:
        game = chess.pgn.Game.from_board(board)
        (read,) = ettu.read_games(io.StringIO(str(game)))
        assert (read.errors, str(read)) == ([], str(game))
        # A bare king may have played on.
        if board.is_game_over() and not board.is_variant_end():
            game.headers["Result"] = "1-0" if board.result() != "1-0" else "0-1"
            (read,) = ettu.read_games(io.StringIO(str(game)))
            assert "contradicts" in str(read.errors)


def test_outcomes_are_the_referees(random_rules, run, tmp_path):
    rng = random.Random(0)
    engines = ["-engine", "name=One", "nodes=20", "-engine", "name=Two", "nodes=300", "-each", f"cmd={ettu.binary()}"]
    for number, rules in enumerate([*ettu.GAMES, *(random_rules(rng) for _ in range(4))]):
        path = tmp_path / f"{number}.pgn"
        run("match", *engines, "-variant", rules, "-rounds", 1, "-pgnout", path)
        games = list(ettu.read_games(path))
        assert games
        for game in games:
            board = game.end().board()
            assert (board.rules, board.result(claim_draw=True)) == (rules, game.headers["Result"])
            board.pop()
            assert not board.is_game_over() and not board.is_repetition() and not board.is_fifty_moves()


def test_notation_and_copies_round_trip(random_games):
    for board in positions(random_games, 25):
        assert board.is_valid()
        assert ettu.Board(board.rules, board.fen()) == board == board.mirror().mirror()
        assert type(board).from_epd(board.epd())[0].epd() == board.epd()
        assert board.mirror().legal_moves.count() == board.legal_moves.count()
        thawed = pickle.loads(pickle.dumps(board))
        assert (thawed, thawed.root(), thawed.move_stack) == (board, ettu.Board(board.rules), board.move_stack)
        for move in board.legal_moves:
            assert move == board.parse_san(board.san(move)) == board.parse_san(board.lan(move))
            assert move == board.parse_uci(board.uci(move))
            assert board.gives_check(move) == board.san(move).endswith(("+", "#"))


def test_attacks_and_pseudo_legal_moves_agree_with_the_legal_ones(random_games):
    for board in positions(random_games, 25):
        us, legal, pseudo = board.turn, set(board.legal_moves), set(board.pseudo_legal_moves)
        assert legal == {move for move in pseudo if not board.is_into_check(move)}
        assert set(board.generate_legal_captures()) == set(filter(board.is_capture, legal))
        for move in pseudo:
            origin, target = move.from_square, move.to_square
            if board.piece_at(target):
                assert target in board.attacks(origin) and origin in board.attackers(us, target)
            if origin == board.king(us):
                is_safe = not board.is_attacked_by(not us, target, board.occupied ^ chess.BB_SQUARES[origin])
                assert (move in legal) == is_safe
            elif not board.is_check() and not board.is_en_passant(move):
                assert (move in legal) == (target in board.pin(us, origin))
