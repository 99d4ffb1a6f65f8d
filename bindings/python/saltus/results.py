"""What the engine answers with. A move is its text, and a result is for the side to move."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from ._native import Board
    from .records import Record


@dataclass(frozen=True)
class Progress:
    """How far a long call has got, in its own steps."""

    done: int
    total: int | None
    """None if the work cannot tell."""


@dataclass(frozen=True)
class Outcome:
    """How a game has ended."""

    winner: str | None
    """One of the board's `sides`, or None for a draw."""
    result: str
    """As in a record: "1-0", "0-1" or "1/2-1/2"."""


@dataclass(frozen=True)
class Variation:
    """A move, the play expected after it, and what that is worth."""

    pv: list[str]
    """The moves, of which there are none if the game is over."""
    score: int
    """A checkers man is 100, and so is a Phutball row. A win in n plies is 30,000 - n."""
    win_in: int | None
    """The most plies to a proven end: positive for a win, negative or zero for a loss."""
    chance: float
    """The share of the point to expect, from 0 to 1."""
    evaluation: str
    """In words, such as "+0.25", "win in 7" or "table win"."""
    depth: int

    @property
    def move(self) -> str | None:
        """The first move, unless the game is over."""
        return self.pv[0] if self.pv else None


@dataclass(frozen=True)
class Report(Variation):
    """The best variation of a search, and how it was found."""

    nodes: int
    seconds: float
    exact: bool
    """Whether the value is that of perfect play, its distance included."""
    unchecked: bool
    """Whether a limit ended before a scoring jump in Phutball was ruled out."""
    lines: list[Variation] = field(repr=False)
    """The `multipv` best, with this one first."""


@dataclass(frozen=True)
class Solution:
    """A proven result, or why there is none."""

    result: Literal["win", "loss", "draw", "unknown"]
    plies: int | None
    """To the end with best play, if that is known exactly."""
    pv: list[str]
    """A move that keeps the result, and perhaps the play after it."""
    cutoff: str | None
    """Why the result is unknown."""
    proof: bytes | None = field(repr=False)
    """The winner's strategy in Phutball, for `verify` or for a file, if it was asked for."""

    @property
    def move(self) -> str | None:
        """The first move, unless the game is over or the result unknown."""
        return self.pv[0] if self.pv else None


@dataclass(frozen=True)
class Verified:
    """What a valid proof shows."""

    board: Board
    winner: str
    move: str | None
    """The first move, if the winner is to move."""
    plies_at_most: int
    lemmas: int


@dataclass(frozen=True)
class Probe:
    """An entry of the endgame tables."""

    result: Literal["win", "loss", "draw"]
    plies: int | None
    """To the end with best play. None for a draw, and above five pieces."""


@dataclass(frozen=True)
class JumpCounts:
    """The jumps of a Phutball position."""

    paths: int
    distinct: int
    """Those that differ in where they end or in the men that they remove."""
    landings: int
    """The points on which they end."""


@dataclass(frozen=True)
class Decision:
    """Whether there is a winning jump."""

    win: bool | None
    """None if a limit came first."""
    move: str | None
    assignment: list[int] | None
    """For a `Reduction`: each variable's number, negative if it is false."""
    cutoff: str | None
    """Why the answer is unknown."""
    nodes: int


@dataclass(frozen=True)
class JumpGraph:
    """What one move of checkers can do."""

    crown: str | None
    """A move that crowns a man, if there is one."""
    capture_all: str | None
    """A move that takes every enemy piece, if there is one."""
    vertices: int
    edges: int
    svg: str | None = field(repr=False)
    """The graph's picture, if it was asked for."""


@dataclass(frozen=True)
class MatchResult:
    """A match, for its first engine."""

    wins: int
    losses: int
    draws: int
    elo: float | None
    elo_interval: list[float | None]
    """With 95% confidence. None is no bound."""
    records: list[Record] = field(repr=False)
    details: dict[str, Any] = field(repr=False)
    """All that `saltus match --json` prints, with a row for each of the `engines`."""


@dataclass(frozen=True)
class Mistake:
    """A move that gave chances away."""

    ply: int
    """Its place in the main line, from 0."""
    move: str
    severity: Literal["inaccuracy", "mistake", "blunder"]
    better: list[str]
    """The line to play instead."""


@dataclass(frozen=True)
class Review:
    """What the engine thinks of a game."""

    summary: str
    turning_point: int | None
    """The ply of the mistake on which the game turned."""
    mistakes: list[Mistake]
    scores: list[int] = field(repr=False)
    """After each ply, for the first side."""
    record: Record = field(repr=False)
    """A copy of the game, with the scores, marks and better lines written in."""
    svg: str = field(repr=False)
    """The graph of the scores."""

    def _repr_svg_(self) -> str:
        return self.svg


@dataclass(frozen=True)
class Tally:
    """How some games ended. The rest are unfinished."""

    games: int
    first_wins: int
    """Won by Black, Up or the first peg player."""
    second_wins: int
    draws: int


@dataclass(frozen=True)
class Found:
    """What `find_games` has found."""

    records: list[Record] = field(repr=False)
    results: Tally
    next: dict[str, Tally]
    """The moves played from the position, the commonest first."""
