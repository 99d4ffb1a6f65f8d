"""Game records: PDN for checkers, and the same form for Phutball and pegs."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import IO

from . import _native
from ._native import Board
from .errors import RecordError, RecordWarning


@dataclass
class Ply:
    """One side's move, with what is said about it."""

    move: str
    mark: str = ""
    """Such as "!" or "?!"."""
    notes: list[str | int | Line] = field(default_factory=list)
    """In order: comments, numbered glyphs, and variations that start in place of the move."""

    @property
    def comments(self) -> tuple[str, ...]:
        """The notes that are text."""
        return tuple(note for note in self.notes if isinstance(note, str))

    @property
    def variations(self) -> tuple[Line, ...]:
        """The notes that are other play."""
        return tuple(note for note in self.notes if isinstance(note, Line))

    def add_variation(self, moves: Iterable[str]) -> Line:
        """Adds play that starts in place of this move, and returns it."""
        line = Line([Ply(move) for move in (moves.split() if isinstance(moves, str) else moves)])
        self.notes.append(line)
        return line


@dataclass
class Line:
    """The main line of a game, or a variation. Iterating over it gives its plies."""

    plies: list[Ply] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    """Those before the first move."""

    @property
    def moves(self) -> list[str]:
        """The move of each ply."""
        return [ply.move for ply in self.plies]

    def __iter__(self) -> Iterator[Ply]:
        return iter(self.plies)

    def __len__(self) -> int:
        return len(self.plies)

    def __getitem__(self, index: int) -> Ply:
        return self.plies[index]


@dataclass
class Record:
    """One game, which can be edited. `str` gives its PDN. Moves are checked when they are read."""

    headers: dict[str, str] = field(default_factory=dict)
    """The tags, which also give the game, its rules and its first position."""
    main_line: Line = field(default_factory=Line)

    @staticmethod
    def from_board(board: Board) -> Record:
        """The game that has been played on a board."""
        record = _native.blank_record(board)
        record.headers["Result"] = board.result()
        record.main_line.plies = [Ply(move) for move in board.move_stack]
        return record

    @staticmethod
    def parse(text: str) -> Record:
        """The one game in a text."""
        games = list(_games(_native.Reader(text.encode(), None, False), strict=True))
        if len(games) != 1:
            raise RecordError(f"the text has {len(games)} games, not one: use read_games")
        return games[0]

    @property
    def result(self) -> str:
        """Whichever way the header spells it: "1-0", "0-1", "1/2-1/2", or else "*"."""
        return _native.record_result(self)

    def mainline_moves(self) -> list[str]:
        """The moves that were played."""
        return self.main_line.moves

    def board(self) -> Board:
        """A board before the first move."""
        return _native.record_start(self)

    def end(self) -> Board:
        """A board after the last move."""
        board = self.board()
        for move in self.mainline_moves():
            board.push(move)
        return board

    def __str__(self) -> str:
        return _native.record_text(self)


def read_games(
    file: str | os.PathLike[str] | IO[str] | IO[bytes],
    *,
    strict: bool = True,
    like: Board | None = None,
    skip_i: bool = False,
) -> Iterator[Record]:
    """The games of a path or an open file: records, or a list or a table of games.

    A game with an illegal move raises `RecordError`, or without `strict` is skipped with a
    `RecordWarning`. Games that do not give their rules have those of the board `like`. `skip_i` is
    for Phutball whose columns skip the letter I.
    """
    if hasattr(file, "read"):
        text = file.read()
        source = text.encode() if isinstance(text, str) else bytes(text)
        return _games(_native.Reader(source, like, skip_i), strict)
    return _games(_native.Reader(os.fsdecode(file), like, skip_i), strict)


def _games(reader: _native.Reader, strict: bool) -> Iterator[Record]:
    for record, faults in reader:
        if record is None and strict:
            raise RecordError(f"{faults[0]} (read_games skips such a game with strict=False)")
        for fault in faults:
            warnings.warn(fault if record else f"skipped {fault}", RecordWarning, stacklevel=2)
        if record:
            yield record
