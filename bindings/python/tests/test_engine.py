import dataclasses
import pickle
import signal
import threading
from datetime import timedelta

import pytest

import saltus
from saltus import Board, Engine

SMALL = Board("phutball", "3/3/1o1/3/3 u")
PEGS = Board("pegs", pegs=3, disks=2, rules=[[-1, 1, 0], [0, -1, 1]])


def test_search_in_each_game():
    engine = Engine(hash=1)
    assert engine.search(SMALL, depth=6).win_in == 3
    assert engine.search(PEGS).win_in == -4
    report = engine.search(Board("checkers", "B:W14,22:B10"), nodes=100)
    assert (report.move, report.evaluation, report.chance) == ("10x17x26", "win in 1", 1.0)
    assert pickle.loads(pickle.dumps(report)) == report
    assert engine.search(Board("checkers", "W:W:B1"), depth=1).move is None


def test_lines_and_root_moves():
    engine, board = Engine(hash=1, endgames=None), Board("checkers")
    assert len(engine.search(board, depth=2, multipv=3).lines) == 3
    assert len(engine.search(board, depth=2).lines) == 1
    assert engine.search(board, depth=2, root_moves=["9-13"]).move == "9-13"
    for time in (0.01, "10ms", timedelta(milliseconds=10)):
        assert engine.play(board, time=time).move in board.legal_moves


def test_analysis_deepens_and_gives_way():
    engine, board, depths = Engine(hash=1, endgames=None), Board("checkers"), []
    assert [report.depth for report in engine.analysis(board, depth=4)] == [1, 2, 3, 4]
    endless = engine.analysis(board)
    assert next(endless).depth == 1
    engine.search(board, depth=3, progress=lambda report: depths.append(report.depth))
    assert depths == [1, 2, 3]
    assert all(report.move in board.legal_moves for report in endless)


def test_settings():
    engine = pickle.loads(pickle.dumps(Engine(level=1.4, hash=1)))
    with pytest.raises(ValueError, match="threads"):
        engine.configure(level=3, threads=0)
    assert engine.settings["level"] == "1.4"
    with pytest.raises(TypeError, match="levle"):
        Engine(levle=1)
    with pytest.raises(FileNotFoundError, match="nowhere"):
        Engine(weights="nowhere")
    with pytest.raises(ValueError, match="time"):
        engine.search(SMALL, time=float("nan"))


def test_solvers():
    assert dataclasses.astuple(saltus.solve(PEGS))[:2] == ("loss", 4)
    ending = saltus.solve(Board("checkers", "B:W21,27:BK3,9"), nodes=10**6, memory=16)
    assert (ending.result, ending.plies) == ("win", 11)
    unknown = saltus.solve(Board("phutball"), nodes=10)
    assert (unknown.result, unknown.move) == ("unknown", None) and "limit" in unknown.cutoff


def test_a_proof_is_verified_and_a_damaged_one_refused(tmp_path):
    board = Board("phutball", size=7)
    solution = saltus.solve(board, proof=True)
    (tmp_path / "proof").write_bytes(solution.proof)
    verified = saltus.verify(tmp_path / "proof", full=True)
    assert (solution.result, verified.winner, verified.board) == ("win", "up", board)
    with pytest.raises(saltus.ProofError):
        saltus.verify(solution.proof[:-9])


def test_tables(tmp_path):
    saltus.Tables.build(tmp_path, 3).verify()
    tables, board = saltus.Tables(tmp_path), Board("checkers", "W:WK6,K9:BK15")
    assert tables.probe(board) == saltus.Probe("win", 27)
    assert sorted(line.move for line in tables.moves(board)) == sorted(board.legal_moves)
    assert tables.probe(Board("checkers")) is None
    with pytest.raises(ValueError, match="checkers"):
        tables.probe(SMALL)


def test_constructions(root):
    reduction = saltus.reduce_sat("(a or b) and not a")
    assert (reduction.variables, reduction.solve().assignment) == (["a", "b"], [-1, 2])
    assert saltus.win_in_one(reduction.fen()).win is True
    assert saltus.reduce_sat([[1], [-1]]).solve().win is False
    assert saltus.reduce_sat(root / "examples/sat/pigeons.cnf").solve(nodes=1).win is None
    assert saltus.jump_graph(Board("checkers", "B:W14,22:B10")).capture_all == "10x17x26"
    assert saltus.count_jumps(Board("phutball", "3/1x1/1o1/3/3 u")) == saltus.JumpCounts(1, 1, 1)
    pebbles = root / "examples/pegs/pebbles.toml"
    results = (
        saltus.solve_pebbles(pebbles).result,
        saltus.solve(saltus.reduce_pebbles(pebbles)).result,
    )
    assert results[0] == results[1] != "unknown"


def endless_analysis(progress):
    for report in Engine(endgames=None).analysis(Board("phutball")):
        progress(report)


ENDLESS = {
    "search": lambda progress: Engine().search(Board("checkers"), depth=100, progress=progress),
    "analysis": endless_analysis,
    "perft": lambda progress: saltus.perft(Board("checkers"), 30, progress=progress),
    "solve": lambda progress: saltus.solve(Board("phutball", size=25), progress=progress),
    "match": lambda progress: saltus.match("checkers", [6, 5], 10**5, progress=progress),
    "self_play": lambda progress: saltus.self_play("checkers", 10**6, progress=progress),
}


@pytest.mark.parametrize("call", ENDLESS.values(), ids=ENDLESS)
def test_long_calls_let_threads_run_and_stop_on_ctrl_c(call):
    working = threading.Event()

    def interrupt():
        working.wait()
        signal.raise_signal(signal.SIGINT)

    # A test that is run in the background inherits a Ctrl-C that is ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        call(lambda _: working.set())


@pytest.mark.parametrize("call", ENDLESS.values(), ids=ENDLESS)
def test_an_exception_in_a_callback_stops_the_work(call):
    with pytest.raises(ZeroDivisionError):
        call(lambda _: 1 / 0)
