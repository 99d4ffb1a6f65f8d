"""Results that are NumPy arrays. NumPy is not imported until one is made."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Step:
    """The games of a `BatchEnv` after a step. The first axis is the game, and each array is new."""

    observations: NDArray[np.int8]
    """Rows, columns and planes, as the side that acts next sees them."""
    masks: NDArray[np.bool_]
    """Which actions are legal."""
    sides: NDArray[np.int8]
    """Who acts next: 0 for Up or Black, 1 for Down or White."""
    rewards: NDArray[np.float32]
    """For the side that has just acted: 1 if it has now won, -1 if it has lost, or else 0."""
    terminated: NDArray[np.bool_]
    """Whether the rules have ended the game."""
    truncated: NDArray[np.bool_]
    """Whether `max_plies` has."""
    final_observations: NDArray[np.int8]
    """Only for the games that have just ended, in order: the end, for the side that acted."""


@dataclass(frozen=True, eq=False)
class Samples:
    """What `self_play` gives. The first axis is the action, and all is for the side that took it."""

    positions: NDArray[np.int8]
    """The observation before the action."""
    masks: NDArray[np.bool_]
    """Which actions were legal."""
    moves: NDArray[np.int64]
    """The action. A jump of several hops gives a sample for each."""
    scores: NDArray[np.int32]
    """The engine's score for the whole move, as in `Variation.score`."""
    results: NDArray[np.int8]
    """1 if the side went on to win, -1 if it lost, or else 0."""
    truncated: NDArray[np.bool_]
    """Whether the game was cut short, so that its 0 is no draw."""
    games: NDArray[np.int64]
    """The game, from 0."""

    def __len__(self) -> int:
        return len(self.moves)
