"""Computer players: the built-in ones, and Python functions."""

import random
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ludii_rs import _native
from ludii_rs._checks import seed_or_new
from ludii_rs._game import Game
from ludii_rs._state import Move, MoveLike, State


class Decision:
    """What an agent that is a Python function is given: all that its player knows, and nothing else."""

    __slots__ = ("_state", "game", "player", "random")

    def __init__(self, state: State, generator: random.Random) -> None:
        if state.player is None:
            raise ValueError("the game is over")
        self._state = state.copy()
        self.game: Game = state.game
        #: The seat that chooses.
        self.player: int = state.player
        #: The seat's own generator for this game. An agent that uses no other plays the same for the same seed.
        self.random = generator

    def legal_moves(self) -> list[Move]:
        return self._state.legal_moves()

    def legal_actions(self) -> list[int]:
        return self._state.legal_actions()

    def action_mask(self) -> NDArray[np.bool_]:
        return self._state.action_mask()

    def observation(self) -> dict[str, Any]:
        return self._state.observation()

    def tensor(self) -> NDArray[np.float32]:
        return self._state.tensor()

    def events(self) -> list[str]:
        return self._state.events()

    def information_key(self) -> int:
        return self._state.information_key(self.player)

    def sample(self) -> State:
        """A state to search in: one that fits all that the player has seen, with chance of its own."""
        return self._state.sample(self.player, self.random.getrandbits(64))


#: A built-in agent, written as on the command line, or a function that gives a move, its label or its action.
AgentLike: TypeAlias = str | Callable[[Decision], MoveLike]


class Agent:
    """A built-in agent such as `"uct:iterations=1000"`, or a function, that plays the states of one game.

    It keeps what it has worked out from move to move, so make a new one for each seat and each game played.
    """

    def __init__(self, game: Game, agent: AgentLike, seed: int | None = None) -> None:
        self._game = game
        self._seat = Seat(game, agent, seed_or_new(seed), 0, 0)

    def choose(self, state: State) -> Move:
        """The agent's move for the player whose turn it is. It sees only what that player knows."""
        if state.game != self._game:
            raise ValueError(f"the agent plays {self._game!r}, and this is a state of another game")
        return state._move_at(self._seat.choose(state))


class Seat:
    """An agent with the generator that it has in one game of a run."""

    def __init__(self, game: Game, agent: AgentLike, seed: int, number: int, seat: int) -> None:
        self._finish: Callable[[_native.Position], None] | None = None
        self.choose: Callable[[State], int]
        if isinstance(agent, str):
            native = _native.Agent(game._native, agent, seed, number, seat)
            self.choose, self._finish = lambda state: native.choose(state._position), native.finish
        else:
            check_agent(game, agent)
            generator = random.Random(f"{seed} {number} {seat}")
            self.choose = lambda state: state._index(agent(Decision(state, generator)))

    def finish(self, state: State) -> None:
        if self._finish:
            self._finish(state._position)


def check_agent(game: Game, agent: AgentLike) -> None:
    if isinstance(agent, str):
        game._native.check_agent(agent)
    elif not callable(agent):
        raise TypeError(f"an agent is a str such as 'uct' or a function, not {type(agent).__name__}")


def agent_name(agent: AgentLike) -> str:
    return agent if isinstance(agent, str) else getattr(agent, "__name__", type(agent).__name__)
