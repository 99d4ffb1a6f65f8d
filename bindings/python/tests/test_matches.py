import json
import re
import shlex
import signal
import subprocess
import sys
import threading
import urllib.request
from pathlib import Path

import pytest

import saltus

COMMAND = Path(sys.executable).with_name("saltus")


def script(folder, function):
    path = folder / "player.py"
    path.write_text(f"import saltus\nsaltus.ugi({function}, 'checkers')\n")
    return shlex.join([sys.executable, str(path)])


def test_functions_levels_and_engines_meet():
    def first(board):
        assert threading.current_thread() is threading.main_thread()
        return board.legal_moves[0]

    told = []
    result = saltus.match(
        "checkers", [saltus.Engine(level=3), first], 4, concurrency=2, progress=told.append
    )
    assert (result.wins, result.losses, told[-1]) == (4, 0, saltus.Progress(4, 4))
    assert [record.end().result() for record in result.records] == ["1-0", "0-1"] * 2
    assert [engine["name"] for engine in result.details["engines"]] == ["saltus level=3", "first"]
    round_robin = saltus.match("phutball", {"a": 0, "b": 1, "c": "level=2"}, 2, size=(7, 5))
    assert len(round_robin.records) == 6


def test_a_functions_fault_is_raised():
    with pytest.raises(saltus.IllegalMoveError, match="1-5"):
        saltus.match("checkers", [lambda _: "1-5", 0], openings=[saltus.Board("checkers")])
    with pytest.raises(OSError, match="did not start"):
        saltus.match("checkers", ["cmd=./no-such-engine", 0])


def test_a_function_enters_the_commands_match(tmp_path):
    player = script(tmp_path, "lambda board: print('bestmove noise') or board.legal_moves[0]")
    words = ["match", "checkers", "--games=2", "--depth=3", f"--engine=cmd={player}", "--json"]
    result = json.loads(subprocess.check_output([COMMAND, *words], cwd=tmp_path))
    assert (result["losses"], result["engines"][0]["forfeits"]) == (2, 0)


def test_a_function_that_fails_forfeits(tmp_path):
    player = script(tmp_path, "lambda board: 1 / 0")
    result = saltus.match("checkers", [f"cmd={player}", 0], 2, depth=1)
    assert result.details["engines"][0]["forfeits"] == 2


def test_the_command_has_its_exit_statuses():
    def run(*words):
        return subprocess.run(
            [sys.executable, "-m", "saltus", *words], capture_output=True, text=True, check=False
        )

    assert run("--version").stdout == f"saltus {saltus.__version__}\n"
    assert [run("moves", "checkers", "--moves", "1-2").returncode, run("nonsense").returncode] == [
        1,
        2,
    ]


def test_the_command_serves_the_board_until_ctrl_c():
    signal.signal(signal.SIGINT, signal.default_int_handler)
    words = [COMMAND, "serve", "--port=0", "--endgames=none"]
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            page = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url).read()
        finally:
            server.send_signal(signal.SIGINT)
    assert b"<title>saltus" in page
