import copy
import pickle
import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import saltus
from saltus import BatchEnv, Board

ENVS = {
    "phutball": lambda: saltus.env("phutball", size=(11, 7)),
    "checkers": lambda: saltus.env("checkers"),
    "truncated": lambda: saltus.env("checkers", max_plies=5),
    "opponent": lambda: saltus.env("phutball", size=(7, 5), opponent=1.5, side=1),
}


@pytest.mark.parametrize("make", ENVS.values(), ids=ENVS)
def test_pettingzoo_accepts(make):
    api_test(make(), num_cycles=1000)
    seed_test(make)


def ones(env, agent):
    return sorted(map(tuple, np.argwhere(env.observe(agent)["observation"]).tolist()))


def test_checkers_is_encoded_as_the_manual_says():
    env = saltus.env(Board("checkers", "B:W14,K22:B10,K1"), render_mode="ansi")
    env.reset()
    assert ones(env, "player_0") == [(0, 6, 1), (2, 4, 0), (3, 5, 2), (5, 5, 3)]
    assert ones(env, "player_1") == [(2, 2, 1), (4, 2, 0), (5, 3, 2), (7, 1, 3)]
    assert env.actions_for("10x26") == [32 * 0 + 9, 32 * 1 + 16]
    assert not env.observe("player_1")["action_mask"].any()
    env.step(9)
    assert (env.agent_selection, ones(env, "player_0")[1:3]) == ("player_0", [(4, 6, 0), (4, 6, 4)])
    assert env.render().endswith("Jumping: 10x17")
    env.step(48)
    assert env.rewards == {"player_0": 1, "player_1": -1} and all(env.terminations.values())

    env = saltus.env(Board("checkers", "W:WK22:B1"))
    env.reset()
    moves = ["22-18", "22-17", "22-25", "22-26"]
    assert [env.actions_for(move) for move in moves] == [[32 * way + 10] for way in range(4)]


def test_phutball_is_encoded_as_the_manual_says():
    env = saltus.env("phutball", size=(7, 5))
    env.reset()
    assert (env.actions_for("b1"), env.action_space("player_0").n) == ([1], 44)
    for move in ["c3", "d2"]:
        env.step(*env.actions_for(move))
    env.step(0)
    assert ones(env, "player_1") == [(3, 2, 1), (4, 2, 0), (5, 1, 0), (6, 4, 0)]
    assert (env.actions_for("c4-c2"), env.actions_for("c4-c2-e2")) == ([35, 43], [35, 41])
    env.step(35)
    assert ones(env, "player_1") == [(5, 1, 0), (5, 2, 1), (5, 2, 2), (6, 4, 0)]
    assert np.flatnonzero(env.observe("player_1")["action_mask"]).tolist() == [41, 43]


def test_an_own_goal_costs_the_side_that_made_it():
    env = BatchEnv(Board("phutball", "3/3/1o1/1x1/3 u"), 1)
    env.reset()
    assert env.step(env.actions_for(0, "S")).rewards.tolist() == [-1]


def test_truncation_is_not_termination():
    env = BatchEnv("checkers", 3, max_plies=1)
    first = env.reset()
    step = env.step(env.sample())
    assert step.truncated.all() and not step.terminated.any() and not step.rewards.any()
    assert np.array_equal(step.observations, first.observations)
    assert step.final_observations.shape == (3, 8, 8, 5)
    assert not np.array_equal(step.final_observations, first.observations)


def test_a_seed_decides_the_games_and_they_differ():
    def games(seed):
        env = BatchEnv("checkers", 8, opponent=1, autoreset=False, max_plies=12)
        step = env.reset(seed)
        while step.masks.any():
            step = env.step(step.masks.argmax(axis=1))
        return [tuple(env.board(index).move_stack) for index in range(8)]

    assert games(1) == games(1) != games(2)
    assert games(None) != games(None)
    assert len(set(games(1))) == 8


def test_a_copy_plays_on_alike():
    env = saltus.env("checkers", opponent=saltus.Engine(level=1, hash=1))
    env.reset(seed=3)
    env.step(env.last()[0]["action_mask"].argmax())
    copies = [env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    for each in copies:
        each.step(each.last()[0]["action_mask"].argmax())
    assert len({tuple(each.board.move_stack) for each in copies}) == 1 and env.board.ply() == 4


def test_self_play_replays_to_its_results():
    samples = saltus.self_play("phutball", 5, size=(7, 5), engine=2, opening_plies=0, seed=1)
    env = BatchEnv("phutball", 1, size=(7, 5), autoreset=False)
    for game in range(5):
        step, rows, sides = env.reset(), np.flatnonzero(samples.games == game), []
        for row in rows:
            assert np.array_equal(step.observations[0], samples.positions[row])
            sides.append(step.sides[0])
            step = env.step(samples.moves[row : row + 1])
        signs = np.where(np.array(sides) == sides[-1], 1, -1)
        assert step.terminated[0] and np.array_equal(samples.results[rows], signs * step.rewards[0])
        assert samples.scores[rows[-1]] == 29_999 * step.rewards[0]


def started():
    env = BatchEnv("checkers", 2)
    env.reset()
    return env


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: started().step([8, 0]), saltus.IllegalMoveError, "action 0 is illegal in game 1"),
        (lambda: started().step([32]), ValueError, "2 games"),
        (lambda: started().step([32.5, 32]), TypeError, "float64"),
        (lambda: started().board(2), IndexError, "no game 2"),
        (lambda: BatchEnv("checkers", 2).step([32, 32]), ValueError, "reset"),
        (lambda: BatchEnv("checkers", 10**9), MemoryError, "memory"),
        (lambda: BatchEnv("checkers", 1, opponent=7), ValueError, "level"),
        (lambda: BatchEnv(Board("checkers", "W:W:B1"), 1), ValueError, "over"),
        (lambda: saltus.env("pegs", pegs=2, disks=1, rules=[[-1, 1]]), ValueError, "peg game"),
        (lambda: saltus.env("checkers").step(32), RuntimeError, "reset"),
    ],
)
def test_refusals_name_the_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_pettingzoo_is_optional():
    code = "import sys; sys.modules['pettingzoo'] = None; import saltus\n"
    code += "saltus.BatchEnv('checkers', 1).reset(); saltus.env('checkers')"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert "saltus.env needs PettingZoo" in run.stderr
