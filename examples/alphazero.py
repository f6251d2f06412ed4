"""Learns any game from its rules as AlphaZero does, with a small network in NumPy, and plays a built-in agent."""

import argparse
import time
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

import ludii_rs

Floats = NDArray[np.float32]
Masks = NDArray[np.bool_]

HIDDEN = (384, 256, 128)
GAMES_PER_ROUND = 512
SIMULATIONS = 40
#: The network learns from the games of so many rounds, and sees each new position about so often.
ROUNDS_KEPT, REUSE = 16, 12
BATCH = 512
RATE, DECAY = 2e-3, 0.02


class Network:
    """Dense layers, of which the last gives the logits of the actions and a value for each player. It learns by AdamW."""

    def __init__(self, game: ludii_rs.Game, generator: np.random.Generator) -> None:
        self.actions = game.num_actions
        shapes = list(pairwise((game.tensor_size, *HIDDEN, game.num_actions + game.num_players)))
        self.weights = [generator.normal(0, (2 / shape[0]) ** 0.5, shape).astype(np.float32) for shape in shapes]
        self.weights[-1] *= 0.1
        self.biases = [np.zeros(shape[1], np.float32) for shape in shapes]
        self.moments = [(np.zeros_like(each), np.zeros_like(each)) for each in self.weights + self.biases]
        self.steps = 0

    def __call__(self, observations: Floats, masks: Masks) -> tuple[Floats, Floats]:
        return self._heads(self._layers(observations)[-1], masks)

    def policy(self, decision: ludii_rs.Decision) -> int:
        """The action that the network likes best, without any search."""
        return int(self(decision.tensor()[None], decision.action_mask()[None])[0].argmax())

    def learn(self, observations: Floats, masks: Masks, policies: Floats, values: Floats, rate: float) -> None:
        """One step down the cross-entropy of the policy and the squared error of the values."""
        layers = self._layers(observations)
        priors, guesses = self._heads(layers.pop(), masks)
        error = np.concatenate([priors - policies, guesses - values], axis=1) / len(masks)
        of_weights, of_biases = list[Floats](), list[Floats]()
        for weights, inputs in zip(self.weights[::-1], layers[::-1], strict=True):
            of_weights.insert(0, inputs.T @ error)
            of_biases.insert(0, error.sum(axis=0))
            error = (error @ weights.T) * (inputs > 0)
        self.steps += 1
        size = rate * (1 - 0.99**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for each, slope, (mean, square) in zip(
            self.weights + self.biases, of_weights + of_biases, self.moments, strict=True
        ):
            # The constants keep the moments of idle weights from becoming denormal, which is slow.
            mean += 0.1 * (slope + 1e-20 - mean)
            square += 0.01 * (slope * slope + 1e-16 - square)
            each -= size * mean / np.sqrt(square) + rate * DECAY * each

    def _layers(self, observations: Floats) -> list[Floats]:
        # Counts and scores can be large, so they are squeezed.
        layers = [np.arcsinh(observations)]
        for weights, biases in zip(self.weights, self.biases, strict=True):
            sums = layers[-1] @ weights + biases
            layers.append(sums if weights is self.weights[-1] else np.maximum(sums, 0, out=sums))
        return layers

    def _heads(self, outputs: Floats, masks: Masks) -> tuple[Floats, Floats]:
        logits = np.where(masks, outputs[:, : self.actions], np.float32(-np.inf))
        weights = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -30)) * masks
        return weights / weights.sum(axis=1, keepdims=True), outputs[:, self.actions :]


def countdown(seconds: float) -> Iterator[float]:
    began = time.monotonic()
    while (left := 1 - (time.monotonic() - began) / seconds) > 0:
        yield left


def train(game: ludii_rs.Game, schedule: Iterable[float], seed: int, games: int = GAMES_PER_ROUND) -> Network:
    """Plays and learns for a round for each number of the schedule, which is the share of the training that is left."""
    generator = np.random.default_rng(seed)
    network, rounds = Network(game, generator), deque[tuple[Floats, Masks, Floats, Floats]](maxlen=ROUNDS_KEPT)
    search = ludii_rs.Puct(game, network, SIMULATIONS, noise=0.25, threads=1)
    for left in schedule:
        played = search.self_play(games, int(generator.integers(2**32)))
        # The search's own value is less noisy than the end of the game.
        played.returns[:, 0] = (played.returns[:, 0] + played.values) / 2
        rounds.append((played.observations, played.masks, played.policies, played.returns))
        observations, masks, policies, values = (np.concatenate(column) for column in zip(*rounds, strict=True))
        for _ in range(1 + REUSE * len(played.actions) // BATCH):
            rows, turn = (
                generator.integers(len(masks), size=BATCH),
                game.symmetries[generator.integers(len(game.symmetries))],
            )
            turned = observations[rows][:, turn.tensor], masks[rows][:, turn.actions], policies[rows][:, turn.actions]
            network.learn(*turned, values[rows], RATE * min(1, 0.05 + 2 * left))
        print(
            f"{1 - left:4.0%}: {network.steps} steps, {len(played.actions) / games:.1f} moves a game",
            flush=True,
        )
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="connect-four", help="a built-in game, or a file")
    parser.add_argument("--minutes", type=float, default=10, help="how long to train")
    parser.add_argument("--opponent", default="uct:iterations=100", help="a built-in agent")
    parser.add_argument("--games", type=int, default=400, help="how many to play against it")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    game = ludii_rs.load(arguments.game)
    network = train(game, countdown(60 * arguments.minutes), arguments.seed)
    for name, agent in (
        ("The policy alone", network.policy),
        ("With its search it", ludii_rs.Puct(game, network, 100)),
    ):
        rates = ludii_rs.match(game, [agent, arguments.opponent], games=arguments.games, seed=arguments.seed).win_rates
        print(f"{name} wins {rates[0]:.1%} of its games, and {arguments.opponent} wins {rates[1]:.1%}.")


if __name__ == "__main__":
    main()
