"""PettingZoo and Gymnasium, by their own checks and by their rewards."""

import pickle
from pathlib import Path

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test
from support import MATCHING, classics

import ludii_rs

pytestmark = pytest.mark.filterwarnings(
    "ignore:Observation space for each agent probably should be",
    "ignore:Action mask numpy array is all zeros",
    "ignore:an illegal action has lost",
)


@pytest.mark.parametrize("name", [*ludii_rs.games(), *classics()], ids=lambda name: Path(name).stem)
def test_pettingzoo_accepts_every_game(name: str | Path) -> None:
    game = ludii_rs.load(name)
    api_test(ludii_rs.pettingzoo.env(game))
    seed_test(lambda: ludii_rs.pettingzoo.env(game))
    parallel_api_test(ludii_rs.pettingzoo.parallel_env(game), num_cycles=50)
    parallel_seed_test(lambda: ludii_rs.pettingzoo.parallel_env(game))


def test_every_agent_collects_its_reward() -> None:
    env, actions, rewards = ludii_rs.pettingzoo.env("tic-tac-toe"), iter([0, 3, 1, 4, 2]), {}
    env.reset()
    for agent in env.agent_iter():
        _, rewards[agent], terminated, _, _ = env.last()
        env.step(None if terminated else next(actions))
    assert rewards == {"player_0": 1, "player_1": -1}


def test_only_the_mover_has_legal_actions_and_an_illegal_one_raises() -> None:
    env = ludii_rs.pettingzoo.env("briscola")
    env.reset(seed=1)
    assert [env.observe(agent)["action_mask"].sum() for agent in env.agents] == [3, 0]
    with pytest.raises(ludii_rs.IllegalMoveError):
        env.step(0)
    assert pickle.loads(pickle.dumps(env)).game_state.key == env.game.new_state(1).key


@pytest.mark.parametrize(("second", "reward"), [(2, 1), (3, -1)])
def test_a_simultaneous_round_is_one_parallel_step(second: int, reward: int) -> None:
    env = ludii_rs.pettingzoo.parallel_env(ludii_rs.compile(MATCHING))
    observations, infos = env.reset()
    assert [(observations[agent]["action_mask"].sum(), infos[agent]["active"]) for agent in env.agents] == [(4, 1)] * 2
    assert env.step({"player_0": 2, "player_1": second})[1] == {"player_0": reward, "player_1": -reward}
    assert env.agents == []


def test_a_sealed_move_is_not_observed() -> None:
    def seen_after(action: int) -> list[float]:
        env = ludii_rs.pettingzoo.env(ludii_rs.compile(MATCHING))
        env.reset()
        env.step(action)
        return [number for array in env.observe("player_1").values() for number in array]

    assert seen_after(0) == seen_after(3)


@pytest.mark.parametrize("name", ["connect-four", "ludo", "briscola", "monty-hall"])
def test_gymnasium_accepts_a_game(name: str) -> None:
    check_env(gymnasium.make("ludii_rs.gymnasium:ludii_rs/Game-v0", game=name).unwrapped)


def test_a_random_learner_never_beats_a_perfect_opponent() -> None:
    env, rewards, seats = ludii_rs.gymnasium.env("tic-tac-toe", opponent="alphabeta"), [], set()
    env.action_space.seed(1)
    for seed in range(8):
        (_, info), terminated = env.reset(seed=seed), False
        seats.add(env.player)
        while not terminated:
            _, reward, terminated, _, info = env.step(env.action_space.sample(info["action_mask"]))
        rewards.append(reward)
    assert (seats, min(rewards)) == ({0, 1}, -1)
    assert max(rewards) <= 0


def test_an_illegal_action_loses_a_gymnasium_episode() -> None:
    env = ludii_rs.gymnasium.env("connect-four", player=0)
    env.reset()
    with pytest.warns(UserWarning, match="an illegal action"):
        _, reward, terminated, _, info = env.step(41)
    assert (reward, terminated, info["illegal_action"]) == (-1, True, True)
