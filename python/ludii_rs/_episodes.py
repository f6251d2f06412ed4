"""What the PettingZoo and Gymnasium environments share."""

import warnings
from collections.abc import Callable
from typing import Any, Literal, TypeAlias

import numpy as np
from gymnasium import spaces

from ludii_rs._checks import seed_or_new
from ludii_rs._errors import IllegalMoveError
from ludii_rs._game import Game
from ludii_rs._state import MoveLike, State

OnIllegal: TypeAlias = Literal["raise", "lose"]

RENDER_MODES = ["ansi", "human", "svg"]
ILLEGAL_REWARD = -1.0
#: How many games in a row may be over before the first choice.
MAX_EMPTY_GAMES = 1000


def tensor_space(game: Game) -> spaces.Space[Any]:
    """Scores and counts have no bounds but those of the engine's integers."""
    return spaces.Box(-(2.0**31), 2.0**31, (game.tensor_size,), np.float32)


class Episodes:
    """One game after another, numbered as in a match with the latest seed."""

    def __init__(self, game: Game, render_mode: str | None, on_illegal: OnIllegal) -> None:
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise ValueError(f"render_mode must be one of {RENDER_MODES}, not {render_mode!r}")
        if on_illegal not in ("raise", "lose"):
            raise ValueError(f"on_illegal must be 'raise' or 'lose', not {on_illegal!r}")
        self.game, self.render_mode, self.on_illegal = game, render_mode, on_illegal
        self.seed, self.number = seed_or_new(None), -1
        self._state: State | None = None

    @property
    def state(self) -> State:
        if self._state is None:
            raise RuntimeError("call reset() first")
        return self._state

    def reset(self, seed: int | None, prepare: Callable[[], None] = lambda: None) -> None:
        """Starts the next game that is not over by the time that `prepare` has run."""
        if seed is not None:
            self.seed, self.number = seed_or_new(seed), -1
        for _ in range(MAX_EMPTY_GAMES):
            self.number += 1
            self._state = self.game.new_state(self.seed, number=self.number)
            prepare()
            if not self._state.is_over:
                return self.show()
        raise ValueError(f"{self.game.name} is over before there is anything to choose")

    def play(self, actions: list[MoveLike]) -> int | None:
        """Makes all of some moves or none. It gives the seat that has lost by an illegal one, if any has."""
        state = self.state.copy()
        try:
            for action in actions:
                state.apply(action)
        except IllegalMoveError:
            if self.on_illegal == "raise" or state.player is None:
                raise
            warnings.warn("an illegal action has lost a game: choose among those in the mask", stacklevel=3)
            return state.player
        self._state = state
        return None

    def render(self) -> str | None:
        if self.render_mode in ("ansi", "svg"):
            return self.state.svg() if self.render_mode == "svg" else str(self.state)
        self.show()
        return None

    def show(self) -> None:
        if self.render_mode == "human":
            print(self.state)
