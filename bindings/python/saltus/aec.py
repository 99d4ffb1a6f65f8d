"""A batch of one game, in the shape of PettingZoo's turn-based API."""

from __future__ import annotations

import operator
import random
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ._native import BatchEnv, Board
from .arrays import Step

AGENTS = ("player_0", "player_1")
RENDER_MODES = ["ansi", "human", "svg"]

Observation = dict[str, NDArray[np.int8]]


class Env(AECEnv):  # type: ignore[misc]
    """What `saltus.env` returns. `player_0` is Up in Phutball, and Black in checkers.

    An agent keeps the turn all through a jump. Against an opponent, only your side is an agent.
    """

    def __init__(self, game: str | Board, render_mode: str | None = None, **options: Any) -> None:
        super().__init__()
        if render_mode not in [None, *RENDER_MODES]:
            raise ValueError(f"render_mode is one of {RENDER_MODES}, not {render_mode!r}")
        self.possible_agents = list(AGENTS)
        if options.get("opponent") is not None:
            options["side"] = options.get("side") or 0
        self._batch = BatchEnv(game, 1, autoreset=False, **options)
        if options.get("side") is not None:
            self.possible_agents = [AGENTS[options["side"]]]
        self._game, self._options = game.copy() if isinstance(game, Board) else game, options
        self._seeds = random.Random()
        self._seed: int | None = None
        self._actions: list[int] = []
        self.render_mode = render_mode
        self.metadata = {
            "name": f"saltus_{self.board.game}_v0",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        actions, shape = self._batch.num_actions, self._batch.observation_shape
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, shape, np.int8),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    @property
    def board(self) -> Board:
        """A copy of the game, through its last whole move."""
        return self._batch.board(0)

    def actions_for(self, move: str) -> list[int]:
        """The actions that remain to make a move of `board`."""
        return self._batch.actions_for(0, move)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a game. The seed decides an opponent's play, in this game and those after it."""
        if seed is not None:
            self._seeds.seed(operator.index(seed))
        self._seed, self._actions = self._seeds.getrandbits(64), []
        self.agents = self.possible_agents[:]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._take(self._batch.reset(self._seed), self.agents[0])

    def step(self, action: int | np.integer[Any] | None) -> None:
        """Takes a legal action, or None once the game is over. A refusal changes nothing."""
        self._check_reset()
        if not self.agents:
            raise RuntimeError("the game is over: call reset()")
        actor = self.agent_selection
        if self.terminations[actor] or self.truncations[actor]:
            self._was_dead_step(action)
            return
        if action is None:
            raise TypeError("the game is not over, so an action is a whole number, not None")
        number = operator.index(action)
        step = self._batch.step([number])
        self._actions.append(number)
        self._cumulative_rewards[actor] = 0.0
        self._take(step, actor)

    def observe(self, agent: str) -> Observation:
        """The planes as `agent` sees them, and its legal actions, which are none out of turn."""
        self._check_reset()
        if agent not in self.possible_agents:
            raise ValueError(f"the agents are {self.possible_agents}, not {agent!r}")
        side = AGENTS.index(agent)
        mask = self._last.masks[0] & (side == self._last.sides[0])
        return {"observation": self._batch.observe(0, side), "action_mask": mask.astype(np.int8)}

    def render(self) -> str | None:
        """The board, as text or SVG, or printed for "human". A jump under way is named below."""
        board, so_far = self.board, self._batch.move_so_far(0)
        note = f"Jumping: {so_far}" if so_far else ""
        if self.render_mode == "svg":
            return board.svg(caption=note)
        text = f"{board}\n{note}".rstrip()
        if self.render_mode == "human":
            print(text)
            return None
        return text

    def close(self) -> None:
        """There is nothing to release."""

    def _check_reset(self) -> None:
        if self._seed is None:
            raise RuntimeError("call reset() first")

    def _take(self, step: Step, actor: str) -> None:
        reward, self._last = float(step.rewards[0]), step
        self.rewards = {agent: reward if agent == actor else 0 - reward for agent in self.agents}
        self.terminations = dict.fromkeys(self.agents, bool(step.terminated[0]))
        self.truncations = dict.fromkeys(self.agents, bool(step.truncated[0]))
        self.agent_selection: str = AGENTS[step.sides[0]] if len(self.agents) > 1 else actor
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_batch"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A copy plays the game again, which the seed and the actions decide."""
        self.__dict__.update(state)
        self._batch = BatchEnv(self._game, 1, autoreset=False, **self._options)
        if self._seed is not None:
            self._batch.reset(self._seed)
            for action in self._actions:
                self._batch.step([action])
