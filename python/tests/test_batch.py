"""The batched environment."""

import multiprocessing

import numpy as np
import pytest
from support import FAILING, MATCHING, on_four_cells

import ludii_rs


@pytest.mark.parametrize("name", ["connect-four", "leduc-poker", "briscola", "backgammon", MATCHING])
def test_each_row_plays_as_a_state_with_its_seed(name: str) -> None:
    game, seeds = ludii_rs.compile(name) if name == MATCHING else ludii_rs.load(name), [5, 3, 2**64 - 1]
    env, states, numbers = ludii_rs.BatchEnv(game, 3, threads=2), [game.new_state(seed) for seed in seeds], [0, 0, 0]
    step = env.reset(seeds)
    while min(numbers) < 1:
        assert np.array_equal(step.observations, [state.tensor() for state in states])
        assert np.array_equal(step.masks, [state.action_mask() for state in states])
        assert step.players.tolist() == [state.player for state in states]
        actions = env.random_actions()
        step = env.step(actions)
        for row, state in enumerate(states):
            state.apply(actions[row])
            assert (step.rewards[row].tolist(), step.terminated[row]) == (state.returns, state.is_over)
            if state.is_over:
                numbers[row] += 1
                states[row] = game.new_state(seeds[row], number=numbers[row])


def test_one_illegal_action_stops_the_whole_step() -> None:
    env = ludii_rs.BatchEnv("tic-tac-toe", 2)
    env.reset(0)
    with pytest.raises(ludii_rs.IllegalMoveError, match="action 9 is not legal in game 1"):
        env.step([0, 9])
    for malformed in [0], [0.0, 1.0], [[0, 1]]:
        with pytest.raises(ValueError, match="expected 2 integer actions"):
            env.step(malformed)
    assert env.step([0, 1]).masks.sum(axis=1).tolist() == [8, 8]


def test_a_limit_on_the_length_truncates() -> None:
    env = ludii_rs.BatchEnv(ludii_rs.compile(on_four_cells("(move Select (from 0))")), 1, threads=1)
    step = env.reset(0)
    while not (step.terminated[0] or step.truncated[0]):
        step = env.step([0])
    assert (step.terminated[0], step.truncated[0]) == (False, True)


def test_a_failed_rule_needs_a_reset() -> None:
    env = ludii_rs.BatchEnv(ludii_rs.compile(FAILING), 2)
    env.reset()
    env.step([0, 0])
    with pytest.raises(ludii_rs.RuleError):
        env.step([1, 1])
    with pytest.raises(ValueError, match="call reset"):
        env.step([1, 1])
    assert env.reset().masks.sum() == 8


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_process_goes_on_with_what_its_parent_has_used() -> None:
    env, context = ludii_rs.BatchEnv("connect-four", 8, threads=2), multiprocessing.get_context("fork")
    env.reset(1)
    results = context.Queue()

    def go_on() -> object:
        return env.step(env.random_actions()).observations.tolist()

    child = context.Process(target=lambda: results.put(go_on()), daemon=True)
    child.start()
    assert results.get(timeout=120) == go_on()
    child.join()
