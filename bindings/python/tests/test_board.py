import copy
import itertools
import pickle
import random
from xml.etree import ElementTree

import pytest

import saltus
from saltus import Board

PEGS = {"pegs": 3, "disks": 2, "rules": [[-1, 1, 0], [0, -1, 1]]}
BOARDS = [
    Board("checkers", moves="1. 11-15 22-18 2. 15x22"),
    Board("phutball", size=(7, 5), goal="on-landing", corner_exit=False, moves=["c5", "b2"]),
    Board("pegs", moves=[1], **PEGS),
]


def state(board):
    return board.game, board.options, board.root().fen(), board.move_stack, board.fen(), board.turn


def test_push_and_pop():
    board = Board("checkers", "B:W14,22:B10")
    assert board.legal_moves == ["10x17x26"]
    assert (board.turn, board.captures("10x26")) == ("black", ["14", "22"])
    board.push("10x26")
    assert (board.outcome(), board.legal_moves) == (saltus.Outcome("black", "1-0"), [])
    assert board.piece_map() == {"26": "black-man"}
    assert (board.pop(), board.fen(), board.result()) == ("10x17x26", "B:W14,22:B10", "*")
    with pytest.raises(IndexError):
        board.pop()


def test_a_third_occurrence_draws_and_survives_a_pickle():
    board = Board("checkers", "B:WK32:BK1", moves=["1-5", "32-28", "5-1", "28-32"] * 2)
    assert pickle.loads(pickle.dumps(board)).outcome() == saltus.Outcome(None, "1/2-1/2")
    assert not board.copy(stack=False).is_game_over()


@pytest.mark.parametrize("board", BOARDS, ids=lambda board: board.game)
def test_copies_are_whole_and_apart(board):
    pickles = [pickle.loads(pickle.dumps(board, protocol)) for protocol in (0, 2, 5)]
    for other in [board.copy(), copy.copy(board), copy.deepcopy(board), *pickles]:
        assert (other, state(other)) == (board, state(board))
        other.push(random.choice(other.legal_moves))
        assert other != board
    assert eval(repr(board)) == board
    assert ElementTree.fromstring(board._repr_svg_()).tag.endswith("svg")


def test_a_board_prints_as_a_diagram():
    assert str(Board("phutball", size=(5, 3), moves=["a1"])).count("\n") >= 5
    assert Board("pegs", moves=[1], **PEGS).piece_map() == {"1": 1, "2": 1, "3": 0}


def test_legal_moves_are_a_sequence_that_stays():
    board = Board("checkers")
    moves = board.legal_moves
    board.push("11-15")
    listed = list(moves)
    assert sorted(listed) == ["10-14", "10-15", "11-15", "11-16", "12-16", "9-13", "9-14"]
    assert (moves[-1], moves[::-2], moves.count()) == (listed[-1], listed[::-2], 7)
    assert sorted(random.sample(moves, 7)) == sorted(listed)
    assert moves.index(listed[3]) == 3 and pickle.loads(pickle.dumps(moves)) == listed
    assert "11-15" in moves and None not in moves
    with pytest.raises(IndexError):
        moves[7]


def test_a_crowded_position_is_never_listed(crowded):
    moves = crowded.legal_moves
    some = list(itertools.islice(moves, 5000))
    assert len(set(some)) == 5000
    assert moves[4999] == some[-1] and some[-1] in moves
    assert moves.count() == saltus.perft(crowded, 1) == 191_973


def test_perft():
    board = Board("checkers")
    assert saltus.perft(board, 7) == 179_740
    assert saltus.perft(board, 2, divide=True) == dict.fromkeys(board.legal_moves, 7)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Board("chess"), ValueError, "the games are"),
        (lambda: Board("checkers", "B:W99:B1"), ValueError, "99"),
        (lambda: Board("checkers", size=10), TypeError, "size"),
        (lambda: Board("phutball", size=(10**6, 10**6)), ValueError, "size"),
        (lambda: Board("phutball", size=(-1, 3)), ValueError, "size"),
        (lambda: Board("phutball", "3/1o1/3 u", size=9), ValueError, "3x3"),
        (lambda: Board("pegs"), ValueError, "rules"),
        (lambda: Board("pegs", pegs=2, disks=1, rules=range(10**12)), ValueError, "limit"),
        (lambda: Board("pegs", rules=__file__), ValueError, "names a file"),
        (lambda: Board("pegs", pegs=2, disks=1, rules=[[1, 1]]), ValueError, "sum to zero"),
        (lambda: Board("checkers", moves="11-15 11-15"), saltus.IllegalMoveError, "move 2"),
        (lambda: Board("checkers").push("11-18"), saltus.IllegalMoveError, "legal moves are"),
        (lambda: Board("checkers").push("e4"), saltus.InvalidMoveError, "write it like"),
        (lambda: Board("checkers").push(None), TypeError, "NoneType"),
        (
            lambda: Board("checkers", "B:W6,7,14,15:B2").push("2x18"),
            saltus.AmbiguousMoveError,
            "2x9x18",
        ),
        (lambda: saltus.perft(Board("checkers"), -1), ValueError, "depth is from 0 to 255"),
        (lambda: saltus.perft(Board("checkers"), 9, hash=2**20), MemoryError, "memory"),
    ],
)
def test_refusals_name_the_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
