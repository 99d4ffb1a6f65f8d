"""An agent learns 7x5 Phutball by policy gradient, with NumPy alone, and then meets random play."""

import numpy as np
from numpy.typing import NDArray

import saltus

SIZE, HIDDEN, GAMES, UPDATES = (7, 5), 64, 256, 150
RATE, DISCOUNT = 0.01, 0.95

Floats = NDArray[np.float64]
rng = np.random.default_rng(0)
env = saltus.BatchEnv("phutball", GAMES, size=SIZE, opponent=0, autoreset=False, max_plies=100)
inputs = int(np.prod(env.observation_shape))
weights = [rng.normal(0, 0.3, (inputs, HIDDEN)), np.zeros((HIDDEN, env.num_actions))]


def forward(planes: Floats, masks: NDArray[np.bool_]) -> tuple[Floats, Floats]:
    """The hidden layer, and the chance of each action."""
    hidden = np.maximum(planes @ weights[0], 0)
    logits = np.where(masks, hidden @ weights[1], -np.inf)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return hidden, odds / odds.sum(axis=1, keepdims=True)


def play() -> tuple[float, list[Floats]]:
    """Plays a game in each environment. Returns the share won, and which way to move the weights."""
    step, turns, results, lengths = env.reset(), [], np.zeros(GAMES), np.zeros(GAMES)
    while (live := np.flatnonzero(step.masks.any(axis=1))).size:
        planes = step.observations[live].reshape(len(live), -1).astype(np.float64)
        hidden, chances = forward(planes, step.masks[live])
        actions = np.zeros(GAMES, np.int64)
        actions[live] = np.argmax(chances / rng.exponential(size=chances.shape), axis=1)
        turns.append((live, planes, hidden, np.eye(env.num_actions)[actions[live]] - chances))
        step = env.step(actions)
        results += step.rewards
        lengths[live] += 1

    worth = [results[live] * DISCOUNT ** (lengths[live] - n) for n, (live, *_) in enumerate(turns)]
    advantages = np.concatenate(worth) - np.concatenate(worth).mean()
    _, planes, hidden, surprise = (np.concatenate(part) for part in zip(*turns))
    push = surprise * advantages[:, None]
    return float(np.mean(results > 0)), [
        planes.T @ (push @ weights[1].T * (hidden > 0)),
        hidden.T @ push,
    ]


env.reset(seed=0)
scales = [np.zeros_like(layer) for layer in weights]
for update in range(UPDATES):
    won, gradients = play()
    for layer, scale, gradient in zip(weights, scales, gradients):  # RMSprop
        scale += 0.1 * (gradient**2 - scale)
        layer += RATE * gradient / (np.sqrt(scale) + 1e-8)
    if update % 25 == 0:
        print(f"After {update * GAMES:>6} games it wins {won:.0%}")

won = float(np.mean([play()[0] for _ in range(4)]))
print(f"It has won {won:.1%} of {4 * GAMES} new games against random play.")
if won < 0.9:
    raise SystemExit("That is too few.")
