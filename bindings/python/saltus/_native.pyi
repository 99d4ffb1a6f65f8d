from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import timedelta
from os import PathLike
from typing import Any, Literal, TypeAlias, final, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Self

from .arrays import Samples, Step
from .records import Record
from .results import (
    Decision,
    Found,
    JumpCounts,
    JumpGraph,
    MatchResult,
    Outcome,
    Probe,
    Progress,
    Report,
    Review,
    Solution,
    Variation,
    Verified,
)

_Path: TypeAlias = str | PathLike[str]
_Time: TypeAlias = float | str | timedelta | None
_Progress: TypeAlias = Callable[[Progress], object] | None
_Move: TypeAlias = str | int
_Player: TypeAlias = float | str | Engine | Callable[[Board], str]

__all__ = [
    "VERSION",
    "Analysis",
    "BatchEnv",
    "Board",
    "Engine",
    "LegalMoves",
    "Reader",
    "Reduction",
    "Tables",
    "blank_record",
    "count_jumps",
    "find_games",
    "jump_graph",
    "match",
    "openings",
    "perft",
    "record_result",
    "record_start",
    "record_text",
    "reduce_pebbles",
    "reduce_sat",
    "review",
    "run_command",
    "self_play",
    "serve_ugi",
    "solve",
    "solve_pebbles",
    "verify",
    "win_in_one",
]

VERSION: str

@final
class Board:
    def __new__(
        cls,
        game: str,
        fen: str | None = None,
        *,
        moves: str | Iterable[_Move] | None = None,
        **options: Any,
    ) -> Self: ...
    @property
    def game(self) -> Literal["phutball", "checkers", "pegs"]: ...
    @property
    def options(self) -> dict[str, Any]: ...
    @property
    def sides(self) -> tuple[str, str]: ...
    @property
    def turn(self) -> str: ...
    @property
    def legal_moves(self) -> LegalMoves: ...
    @property
    def move_stack(self) -> list[str]: ...
    def ply(self) -> int: ...
    def push(self, move: _Move) -> None: ...
    def pop(self) -> str: ...
    def peek(self) -> str: ...
    def parse_move(self, move: _Move) -> str: ...
    def is_legal(self, move: _Move) -> bool: ...
    def captures(self, move: _Move) -> list[str]: ...
    def is_capture(self, move: _Move) -> bool: ...
    def is_game_over(self) -> bool: ...
    def is_repetition(self) -> bool: ...
    def outcome(self) -> Outcome | None: ...
    def result(self) -> str: ...
    def fen(self) -> str: ...
    def piece_map(self) -> dict[str, str | int]: ...
    def copy(self, *, stack: bool = True) -> Board: ...
    def root(self) -> Board: ...
    def reset(self) -> None: ...
    def set_fen(self, fen: str) -> None: ...
    def passed(self) -> Board: ...
    def svg(self, *, flipped: bool = False, caption: str = "", monochrome: bool = False) -> str: ...
    def _repr_svg_(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __copy__(self) -> Board: ...
    def __deepcopy__(self, _memo: object) -> Board: ...

@final
class LegalMoves:
    def count(self) -> int: ...
    def index(self, move: str) -> int: ...
    def __len__(self) -> int: ...
    def __bool__(self) -> bool: ...
    def __contains__(self, move: object, /) -> bool: ...
    @overload
    def __getitem__(self, index: int, /) -> str: ...
    @overload
    def __getitem__(self, index: slice, /) -> list[str]: ...
    def __iter__(self) -> Iterator[str]: ...
    def __eq__(self, other: object, /) -> bool: ...

@final
class Engine:
    def __new__(cls, **settings: Any) -> Self: ...
    def configure(self, **settings: Any) -> None: ...
    @property
    def settings(self) -> dict[str, str]: ...
    def new_game(self) -> None: ...
    def search(
        self,
        board: Board,
        *,
        time: _Time = None,
        depth: int | None = None,
        nodes: int | None = None,
        multipv: int | None = None,
        root_moves: Sequence[_Move] | None = None,
        progress: Callable[[Report], object] | None = None,
    ) -> Report: ...
    def play(
        self,
        board: Board,
        *,
        time: _Time = None,
        depth: int | None = None,
        nodes: int | None = None,
    ) -> Report: ...
    def analysis(
        self,
        board: Board,
        *,
        time: _Time = None,
        depth: int | None = None,
        nodes: int | None = None,
        multipv: int | None = None,
        root_moves: Sequence[_Move] | None = None,
    ) -> Analysis: ...

@final
class Analysis:
    def stop(self) -> None: ...
    def __iter__(self) -> Self: ...
    def __next__(self) -> Report: ...
    def __enter__(self) -> Self: ...
    def __exit__(self, *_exception: object) -> None: ...

@final
class BatchEnv:
    def __new__(
        cls,
        game: str | Board,
        num_envs: int,
        *,
        opponent: float | Engine | None = None,
        side: int | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        max_plies: int | None = None,
        autoreset: bool = True,
        **options: Any,
    ) -> Self: ...
    @property
    def num_envs(self) -> int: ...
    @property
    def observation_shape(self) -> tuple[int, int, int]: ...
    @property
    def num_actions(self) -> int: ...
    def reset(self, seed: int | None = None) -> Step: ...
    def step(self, actions: ArrayLike) -> Step: ...
    def sample(self) -> NDArray[np.int64]: ...
    def observe(self, index: int, side: int) -> NDArray[np.int8]: ...
    def board(self, index: int) -> Board: ...
    def move_so_far(self, index: int) -> str | None: ...
    def actions_for(self, index: int, move: str) -> list[int]: ...

@final
class Tables:
    def __new__(cls, folder: _Path | None = None) -> Self: ...
    @staticmethod
    def build(
        folder: _Path, pieces: int, *, threads: int = 1, progress: _Progress = None
    ) -> Tables: ...
    @property
    def pieces(self) -> int: ...
    def probe(self, board: Board) -> Probe | None: ...
    def moves(self, board: Board) -> list[Variation] | None: ...
    def verify(self, *, threads: int = 1, progress: _Progress = None) -> None: ...

@final
class Reduction:
    @property
    def size(self) -> tuple[int, int]: ...
    @property
    def variables(self) -> list[str]: ...
    def fen(self) -> str: ...
    def svg(self) -> str: ...
    def solve(
        self,
        *,
        time: _Time = None,
        nodes: int | None = None,
        memory: int | None = None,
        progress: _Progress = None,
    ) -> Decision: ...

@final
class Reader:
    def __new__(cls, source: str | bytes, like: Board | None, skip_i: bool) -> Self: ...
    def __iter__(self) -> Self: ...
    def __next__(self) -> tuple[Record | None, list[str]]: ...

@overload
def perft(
    board: Board,
    depth: int,
    *,
    divide: Literal[False] = False,
    distinct: bool = False,
    threads: int = 1,
    hash: int = 64,
    progress: _Progress = None,
) -> int: ...
@overload
def perft(
    board: Board,
    depth: int,
    *,
    divide: Literal[True],
    distinct: bool = False,
    threads: int = 1,
    hash: int = 64,
    progress: _Progress = None,
) -> dict[str, int]: ...
def count_jumps(board: Board, *, memory: int = 1024, progress: _Progress = None) -> JumpCounts: ...
def solve(
    board: Board,
    *,
    time: _Time = None,
    nodes: int | None = None,
    threads: int = 1,
    memory: int | None = None,
    proof: bool = False,
    endgames: _Path | None = None,
    progress: _Progress = None,
) -> Solution: ...
def solve_pebbles(
    game: _Path,
    *,
    time: _Time = None,
    nodes: int | None = None,
    threads: int = 1,
    memory: int | None = None,
    progress: _Progress = None,
) -> Solution: ...
def verify(
    proof: bytes | _Path,
    *,
    full: bool = False,
    memory: int | None = None,
    progress: _Progress = None,
) -> Verified: ...
def win_in_one(
    position: Board | _Path,
    *,
    time: _Time = None,
    nodes: int | None = None,
    memory: int | None = None,
    progress: _Progress = None,
) -> Decision: ...
def reduce_sat(formula: _Path | Sequence[Sequence[int]]) -> Reduction: ...
def jump_graph(
    position: Board | _Path, *, size: int = 8, piece: int | None = None, svg: bool = False
) -> JumpGraph: ...
def reduce_pebbles(game: _Path) -> Board: ...
def match(
    game: str | Board,
    engines: Sequence[_Player] | dict[str, _Player],
    games: int = 10,
    *,
    time: _Time = None,
    depth: int | None = None,
    nodes: int | None = None,
    clock: str | None = None,
    openings: Sequence[Board] | None = None,
    max_plies: int | None = None,
    sprt: tuple[float, float] | None = None,
    seed: int = 1,
    concurrency: int = 1,
    progress: _Progress = None,
    **options: Any,
) -> MatchResult: ...
def openings(book: str) -> list[Board]: ...
def self_play(
    game: str | Board,
    games: int,
    *,
    engine: float | Engine | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    opening_plies: int = 6,
    max_plies: int | None = None,
    seed: int | None = None,
    concurrency: int = 1,
    progress: _Progress = None,
    **options: Any,
) -> Samples: ...
def review(
    record: Record,
    engine: Engine | None = None,
    *,
    time: _Time = None,
    depth: int | None = None,
    nodes: int | None = None,
    progress: _Progress = None,
) -> Review: ...
def find_games(
    records: Iterable[Record],
    board: Board | None = None,
    *,
    either_colour: bool = False,
    player: str = "",
    words: str = "",
) -> Found: ...
def blank_record(board: Board) -> Record: ...
def record_result(record: Record) -> str: ...
def record_start(record: Record) -> Board: ...
def record_text(record: Record) -> str: ...
def serve_ugi(function: Callable[[Board], str], game: str | Board, **options: Any) -> None: ...
def run_command(arguments: list[str], itself: list[str]) -> int: ...
