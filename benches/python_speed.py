"""Random checkers from Python, in steps a second of processor time, beside other packages.

    pip install . open_spiel && python benches/python_speed.py

pydraughts and py-draughts are both imported as `draughts`, so each needs a folder of its own:

    pip install --target A pydraughts && pip install --target B py-draughts
    python benches/python_speed.py --pydraughts A --py-draughts B
"""

import argparse
import importlib
import random
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pyspiel

import saltus

GAMES_AT_ONCE, ROUNDS, SECONDS = 4096, 5, 0.5

Play = Callable[[], int]
"""Plays a little, and returns how many steps that was."""


def draughts_in(folder: str) -> Any:
    for name in [name for name in sys.modules if name.partition(".")[0] == "draughts"]:
        del sys.modules[name]
    sys.path.insert(0, folder)
    return importlib.import_module("draughts")


def saltus_loop() -> int:
    board = saltus.Board("checkers")
    while not board.is_game_over():
        board.push(random.choice(board.legal_moves))
    return board.ply()


def saltus_batch(choose: Callable[[saltus.BatchEnv, saltus.Step], Any]) -> Play:
    env = saltus.BatchEnv("checkers", GAMES_AT_ONCE)
    step = env.reset(seed=0)

    def play() -> int:
        nonlocal step
        step = env.step(choose(env, step))
        return GAMES_AT_ONCE

    for _ in range(200):  # Until the games are at all stages.
        play()
    return play


def choose_by_numpy(_: saltus.BatchEnv, step: saltus.Step) -> Any:
    legal = np.flatnonzero(step.masks)
    games, actions = np.divmod(legal, step.masks.shape[1])
    counts = np.bincount(games)
    return actions[counts.cumsum() - counts + (np.random.random(len(counts)) * counts).astype(int)]


def open_spiel(observes: bool) -> Play:
    game = pyspiel.load_game("checkers")

    def play() -> int:
        state = game.new_initial_state()
        while not state.is_terminal():
            if observes:
                state.observation_tensor()
            state.apply_action(random.choice(state.legal_actions()))
        return int(state.move_number())

    return play


def pydraughts(draughts: Any) -> Play:
    def play() -> int:
        board = draughts.Board(variant="english")
        while not board.is_over():
            board.push(random.choice(board.legal_moves()))
        return len(board.move_stack)

    return play


def py_draughts(draughts: Any) -> Play:
    def play() -> int:
        board, plies = draughts.AmericanBoard(), 0
        while not board.game_over:
            board.push(random.choice(list(board.legal_moves)))
            plies += 1
        return plies

    return play


def rate(play: Play) -> float:
    steps, started = 0, time.process_time()
    while (spent := time.process_time() - started) < SECONDS:
        steps += play()
    return steps / spent


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--pydraughts", metavar="FOLDER")
parser.add_argument("--py-draughts", metavar="FOLDER")
folders = parser.parse_args()
plays = {
    "saltus.BatchEnv, with sample()": saltus_batch(lambda env, _: env.sample()),
    "saltus.BatchEnv, choosing in NumPy": saltus_batch(choose_by_numpy),
    "saltus.Board": saltus_loop,
    "OpenSpiel": open_spiel(observes=False),
    "OpenSpiel, with observations": open_spiel(observes=True),
}
if folders.pydraughts:
    plays["pydraughts"] = pydraughts(draughts_in(folders.pydraughts))
if folders.py_draughts:
    plays["py-draughts"] = py_draughts(draughts_in(folders.py_draughts))
rounds = [{name: rate(play) for name, play in plays.items()} for _ in range(ROUNDS)]
medians = {name: statistics.median(rates[name] for rates in rounds) for name in plays}
for name, median in medians.items():
    print(f"{name:<36}{median:>12,.0f}{median / medians['OpenSpiel']:>9.3f} x OpenSpiel")
