import io

import pytest

import saltus
from saltus import Board, Record

GAME = (
    '[Event "Café"] [Result "2-0"] {Start} 1. 11-15! $3 {Best} (1. 9-14 22-18 (1... 22-17)) 23-19 *'
)
FAULTY = '[Event "a"] 11-15 *\n[Event "b"] 11-18 *\n[Event "c"] 9-13 *'


def test_variations_are_read_edited_and_written():
    record = Record.parse(GAME)
    first = record.main_line[0]
    assert (record.result, record.main_line.comments) == ("1-0", ["Start"])
    assert (first.mark, first.notes[:2]) == ("!", [3, "Best"])
    assert first.variations[0][1].variations[0].moves == ["22-17"]
    record.main_line[1].add_variation(["22-18", "15x22"])[0].notes.append("a } brace")
    assert Record.parse(str(record)) == record
    assert record.end().move_stack == ["11-15", "23-19"]


@pytest.mark.parametrize(
    "board",
    [
        Board("checkers", "W:W22:B18", moves=["22x15"]),
        Board("phutball", size=(7, 5), corner_exit=False, moves="c5 N"),
        Board("pegs", pegs=3, disks=2, rules=[[-1, 1, 0], [0, -1, 1]], moves=[1, 2]),
    ],
)
def test_a_board_comes_back_from_its_record(board):
    record = Record.parse(str(Record.from_board(board)))
    assert (record.end(), record.board(), record.result) == (board, board.root(), board.result())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_people_save_them(tmp_path, encoding):
    (tmp_path / "game.pdn").write_text(GAME, encoding)
    assert list(saltus.read_games(tmp_path / "game.pdn")) == [Record.parse(GAME)]


def test_no_game_is_dropped_in_silence():
    with pytest.raises(saltus.RecordError, match="game 2, ply 1"):
        list(saltus.read_games(io.StringIO(FAULTY)))
    with pytest.warns(saltus.RecordWarning, match="skipped game 2"):
        games = list(saltus.read_games(io.StringIO(FAULTY), strict=False))
    assert [game.headers["Event"] for game in games] == ["a", "c"]
    with pytest.raises(FileNotFoundError, match="nowhere"):
        saltus.read_games("nowhere")


def test_a_line_that_holds_itself_is_refused():
    record = Record.parse(GAME)
    record.main_line[0].notes.append(record.main_line)
    with pytest.raises(ValueError, match="nest"):
        str(record)


def test_review():
    record = Record.parse('[GameType "Phutball"] [Position "3/1x1/1o1/3/3 u"] 1. b2 b3-b1 *')
    review = saltus.review(record, depth=4)
    assert review.mistakes == [saltus.Mistake(0, "b2", "blunder", ["b3-b5"])]
    assert (review.record.main_line[0].mark, record.main_line[0].mark) == ("??", "")


def test_find_games():
    lines = ["11-15 23-19 9-14 22-17", "9-14 23-19 11-15 27-23", "9-13"]
    records = [Record.from_board(Board("checkers", moves=line)) for line in lines]
    found = saltus.find_games(records, Board("checkers", moves="11-15 23-19 9-14"))
    assert (found.records, sorted(found.next)) == (records[:2], ["22-17", "27-23"])
