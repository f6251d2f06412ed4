"""Compares the simulations a second of `Puct` and of the same search in Python on OpenSpiel. Run it on a release wheel.

Both search Connect Four positions side by side on one thread, and hand their leaves in batches to the same trivial
function. It needs `open_spiel`.
"""

import math
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyspiel
from numpy.typing import NDArray

import ludii_rs

POSITIONS, SIMULATIONS, ROUNDS = 128, 200, 5
EXPLORATION, CAUTION = 1.5, 0.1


def evaluate(observations: NDArray[np.float32], masks: NDArray[np.bool_]) -> tuple[NDArray[Any], NDArray[Any]]:
    return masks.astype(np.float32), np.zeros(len(observations), np.float32)


@dataclass(slots=True)
class Node:
    """The visits and the sum are those of the player who has moved here, and `own` is the sum for the next."""

    action: int = 0
    prior: float = 0.0
    visits: int = 0
    sum: float = 0.0
    own: float = 0.0
    children: list["Node"] = field(default_factory=list)

    def select(self) -> "Node":
        untried, weight = self.own / self.visits - CAUTION, EXPLORATION * math.sqrt(self.visits)
        return max(
            self.children,
            key=lambda it: (it.sum / it.visits if it.visits else untried) + weight * it.prior / (1 + it.visits),
        )


def back_up(path: list[Node], value: float) -> None:
    """`value` is that of the player to move at the end of the path."""
    for node in reversed(path):
        node.visits, node.own, node.sum, value = node.visits + 1, node.own + value, node.sum - value, -value


def in_python() -> None:
    rules = pyspiel.load_game("connect_four")
    start, roots = rules.new_initial_state(), [Node() for _ in range(POSITIONS)]
    for _ in range(SIMULATIONS + 1):
        leaves = []
        for root in roots:
            state, path = start.clone(), [root]
            while path[-1].children:
                path.append(path[-1].select())
                state.apply_action(path[-1].action)
            if state.is_terminal():
                back_up(path, -abs(state.returns()[0]))
            else:
                leaves.append((state, path))
        observations = np.array([state.observation_tensor() for state, _ in leaves], np.float32)
        priors, values = evaluate(observations, np.array([state.legal_actions_mask() for state, _ in leaves], np.bool_))
        for (state, path), weights, value in zip(leaves, priors.tolist(), values.tolist(), strict=True):
            total = sum(weights)
            path[-1].children = [Node(action, weights[action] / total) for action in state.legal_actions()]
            back_up(path, value)


def rate(search: Callable[[], object]) -> float:
    began = time.perf_counter()
    search()
    return POSITIONS * SIMULATIONS / (time.perf_counter() - began)


def main() -> None:
    game = ludii_rs.load("connect-four")
    search, states = ludii_rs.Puct(game, evaluate, SIMULATIONS, threads=1), [game.new_state(0)] * POSITIONS
    rounds = [(rate(lambda: search.search(states)), rate(in_python)) for _ in range(ROUNDS)]
    native, python = (statistics.median(rates) for rates in zip(*rounds, strict=True))
    print(
        f"Simulations a second: {native:,.0f} by Puct and {python:,.0f} in Python, {native / python:.1f} times as many"
    )


if __name__ == "__main__":
    main()
