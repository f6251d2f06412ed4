"""Compares the steps a second of three Connect Four environments. Run it on a release wheel.

In each step all three choose a random legal action, make the move, start again if the game has ended, and give the
next player's observation and mask as NumPy arrays. CPU time is that of the whole process, so threads gain only on the
clock. It needs `pettingzoo`, `pygame-ce` and `open_spiel`.
"""

import random
import statistics
import time
from collections.abc import Callable

import numpy as np
import pyspiel
from pettingzoo.classic import connect_four_v3

import ludii_rs

GAMES = 4096
ROUNDS = 5
SECONDS = 1.0
BASELINE = "BatchEnv, one thread"

#: Makes some steps, and tells how many.
Stepper = Callable[[], int]


def batched(threads: int | None) -> Stepper:
    env = ludii_rs.BatchEnv("connect-four", GAMES, threads=threads)
    env.reset(1)
    return lambda: len(env.step(env.random_actions()).observations)


def pettingzoo() -> Stepper:
    env, generator = connect_four_v3.env(), random.Random(1)

    def game() -> int:
        env.reset()
        steps = 0
        while True:
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                return steps
            env.step(generator.choice(observation["action_mask"].nonzero()[0].tolist()))
            steps += 1

    return game


def open_spiel() -> Stepper:
    """The bare state, without the costs of OpenSpiel's `rl_environment`."""
    rules, generator = pyspiel.load_game("connect_four"), random.Random(1)

    def game() -> int:
        state = rules.new_initial_state()
        while not state.is_terminal():
            np.array(state.observation_tensor(), np.float32)
            mask = np.array(state.legal_actions_mask(), np.int8)
            state.apply_action(generator.choice(mask.nonzero()[0].tolist()))
        return int(state.move_number())

    return game


def rates(stepper: Stepper) -> tuple[float, float]:
    """The steps in a second of CPU time, and in a second on the clock."""
    steps, cpu, clock = 0, time.process_time(), time.perf_counter()
    while time.process_time() - cpu < SECONDS:
        steps += stepper()
    return steps / (time.process_time() - cpu), steps / (time.perf_counter() - clock)


def main() -> None:
    steppers = {
        BASELINE: batched(1),
        "BatchEnv, all cores": batched(None),
        "OpenSpiel": open_spiel(),
        "PettingZoo": pettingzoo(),
    }
    rounds = [{name: rates(stepper) for name, stepper in steppers.items()} for _ in range(ROUNDS)]
    medians = {name: [statistics.median(each[name][nth] for each in rounds) for nth in (0, 1)] for name in steppers}
    print(f"{'':22}{'Steps a CPU second':>20}{'Steps a second':>16}{'One thread is faster by':>25}")
    for name, (cpu, clock) in medians.items():
        print(f"{name:22}{cpu:20,.0f}{clock:16,.0f}{medians[BASELINE][0] / cpu:25.1f}")


if __name__ == "__main__":
    main()
