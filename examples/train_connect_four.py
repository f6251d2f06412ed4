"""Trains a Connect Four policy with Stable-Baselines3's masked PPO, and plays it against a built-in agent.

It needs the extra `gymnasium` and the package `sb3-contrib`.
"""

import argparse

from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv

import ludii_rs
from ludii_rs.gymnasium import Env


def train(game: ludii_rs.Game, opponent: str, steps: int, seed: int) -> MaskablePPO:
    envs = DummyVecEnv([lambda: Env(game, opponent=opponent)] * 16)
    model = MaskablePPO("MlpPolicy", envs, n_steps=128, batch_size=256, learning_rate=1e-3, seed=seed, device="cpu")
    model.learn(steps)
    return model


def win_rate(game: ludii_rs.Game, model: MaskablePPO, opponent: str, seed: int) -> float:
    def policy(decision: ludii_rs.Decision) -> int:
        action, _ = model.predict(decision.tensor(), action_masks=decision.action_mask(), deterministic=True)
        return int(action)

    return ludii_rs.match(game, [policy, opponent], games=500, seed=seed).win_rates[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=50_000, help="the moves to learn from")
    parser.add_argument("--opponent", default="random", help="a built-in agent")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--save", metavar="FILE", help="where to keep the model")
    arguments = parser.parse_args()
    game = ludii_rs.load("connect-four")
    model = train(game, arguments.opponent, arguments.steps, arguments.seed)
    if arguments.save:
        model.save(arguments.save)
    rate = win_rate(game, model, arguments.opponent, arguments.seed + 1000)
    print(f"The policy wins {rate:.1%} of its games against {arguments.opponent}.")


if __name__ == "__main__":
    main()
