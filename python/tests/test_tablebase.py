import _thread
import signal
import threading
import time

import chess
import chess.syzygy
import ettu
import pytest


@pytest.mark.parametrize(
    ("rules", "fen", "wdl", "dtm"),
    [
        ("shatren", "8/8/8/8/8/8/8/K3k2N w Kk -", 2, 41),
        ("shatren", "8/8/8/8/8/8/8/K3k2N w Kk - 90 99", 1, 41),
        ("shatren,KingLeap=none", "8/8/8/8/8/8/8/K3k2N w - -", 0, 0),
        ("chadarangam", "8/8/8/8/8/2k5/7P/K7 w - -", 2, 65),
        ("chadarangam", "7k/5Q2/6K1/8/8/8/8/8 b - -", -2, 0),
        ("shatranj", "7k/8/8/8/8/8/8/KQ6 b - -", -2, 0),
        ("shatranj", "7k/8/8/8/8/8/8/KQ6 w - -", 2, 0),
        ("shatranj", "7k/6Q1/8/8/8/8/8/K7 b - -", 0, 0),
        ("shatranj", "8/8/8/3k4/8/1KQ5/8/q7 w - -", 2, 39),
        ("chaturanga", "7k/8/8/8/8/8/8/KQ6 w - -", 0, 0),
    ],
)
def test_the_smallest_endings_need_no_files(rules, fen, wdl, dtm):
    board = ettu.Board(rules, fen)
    with ettu.open_tablebase() as tablebase:
        assert (tablebase.probe_wdl(board), tablebase.probe_dtm(board)) == (wdl, dtm)


def test_chess_is_solved_too():
    assert ettu.open_tablebase().probe_dtm(chess.Board("8/8/8/8/8/2k5/1R6/K7 w - - 0 1")) == 31


def test_files_serve_more_men_until_they_are_closed(run, tmp_path):
    run("tables", tmp_path, "KRvKB", "--variant", "chaturanga")
    board = ettu.Board("chaturanga", "k7/8/1K6/8/8/8/b7/7R w - -")
    with ettu.open_tablebase(tmp_path) as tablebase:
        assert (tablebase.get_wdl(board), tablebase.get_dtm(board)) == (2, 1)
    assert (tablebase.get_wdl(board), tablebase.get_dtm(board, 7)) == (None, 7)
    with pytest.raises(chess.syzygy.MissingTableError, match="no table of chaturanga"):
        tablebase.probe_wdl(board)

    (table,) = tmp_path.glob("KRvKB*")
    table.write_bytes(table.read_bytes()[:-100])
    with pytest.raises(OSError, match="KRvKB"):
        ettu.open_tablebase(tmp_path).probe_wdl(board)


def test_a_folder_without_tables_raises(tmp_path):
    for folder in [tmp_path, tmp_path / "none"]:
        with pytest.raises(OSError, match=folder.name):
            ettu.open_tablebase(folder)


def test_a_long_probe_lets_another_thread_interrupt_it():
    tablebase, board = ettu.open_tablebase(), ettu.Board("shatren", "N7/8/8/8/3k4/7B/8/1K6 w k -")
    # A shell's background job starts with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    start = time.process_time()
    threading.Timer(0.05, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        tablebase.probe_dtm(board)
    interrupted = time.process_time() - start
    assert tablebase.probe_dtm(board) == 137
    assert interrupted < (time.process_time() - start) / 2
