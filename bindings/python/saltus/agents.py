"""Where your own agents meet the engine: a PettingZoo environment, and UGI."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import TYPE_CHECKING, Any

from . import _native
from ._native import Board

if TYPE_CHECKING:
    from .aec import Env


def env(game: str | Board, *, render_mode: str | None = None, **options: Any) -> Env:
    """A PettingZoo environment for "phutball" or "checkers", or from the position of a board.

    The options are the game's, such as `size`, and those of `BatchEnv`: `max_plies`, and an
    `opponent` with your `side` and its `depth` or `nodes`.
    """
    try:
        from .aec import Env
    except ModuleNotFoundError as error:
        advice = (
            "saltus.env needs PettingZoo (pip install pettingzoo), and saltus.BatchEnv does not"
        )
        raise ModuleNotFoundError(advice, name=error.name) from error
    return Env(game, render_mode=render_mode, **options)


def ugi(function: Callable[[Board], str], game: str | Board, **options: Any) -> None:
    """Is a UGI engine on standard input and output, until it is told to quit.

    `function` is given a board and returns its move. What it prints goes to standard error.
    """
    if not callable(function):
        raise TypeError(f"the first argument is a function, not {type(function).__name__}")
    sys.stdout.flush()
    with redirect_stdout(sys.stderr):
        _native.serve_ugi(function, game, **options)
