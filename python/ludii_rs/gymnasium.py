"""Every game as a Gymnasium environment, in which an opponent plays the other seats.

Importing this module registers `ludii_rs/Game-v0`, which takes the arguments of `Env`.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ludii_rs._agents import AgentLike, Seat, check_agent
from ludii_rs._checks import extra, whole
from ludii_rs._game import GameLike, Options, as_game
from ludii_rs._state import MoveLike, State

with extra("gymnasium"):
    import gymnasium

    from ludii_rs._episodes import ILLEGAL_REWARD, RENDER_MODES, Episodes, OnIllegal, tensor_space

__all__ = ["Env", "env"]

Tensor: TypeAlias = NDArray[np.float32]


class Env(gymnasium.Env[Tensor, Any]):
    """The learner plays the seat `player`, or by default a random one in each game. `opponent` plays all the others.

    An observation is the learner's tensor. The legal actions are `info["action_mask"]` and `action_masks()`. The reward
    comes when the game ends. An illegal action ends it with -1, or with `on_illegal="raise"` raises and changes nothing.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: GameLike,
        options: Options = (),
        *,
        opponent: AgentLike = "random",
        player: int | None = None,
        render_mode: str | None = None,
        on_illegal: OnIllegal = "lose",
    ) -> None:
        self.game = as_game(game, options)
        check_agent(self.game, opponent)
        self._opponent = opponent
        self._fixed_seat = None if player is None else whole("player", player, 0, self.game.num_players - 1)
        self._episodes = Episodes(self.game, render_mode, on_illegal)
        self._opponents: dict[int, Seat] = {}
        self._is_running = False
        #: The learner's seat in this game.
        self.player = self._fixed_seat or 0
        self.render_mode = render_mode
        self.observation_space = tensor_space(self.game)
        self.action_space = gymnasium.spaces.Discrete(self.game.num_actions)

    @property
    def game_state(self) -> State:
        """The game in progress, with all that is hidden in it."""
        return self._episodes.state

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Tensor, dict[str, Any]]:
        super().reset(seed=seed)
        self._episodes.reset(seed, self._take_seats)
        self._is_running = True
        return self.game_state.tensor(self.player), self._info()

    def step(self, action: MoveLike) -> tuple[Tensor, float, bool, bool, dict[str, Any]]:
        if not self._is_running:
            raise RuntimeError("no game is running: call reset() first")
        if self._episodes.play([action]) is not None:
            self._is_running = False
            info = {**self._info(), "illegal_action": True}
            return self.game_state.tensor(self.player), ILLEGAL_REWARD, True, False, info
        self._await_turn()
        self._episodes.show()
        state = self.game_state
        self._is_running = not state.is_over
        terminated = state.is_over and not state.was_cut_off
        return state.tensor(self.player), state.returns[self.player], terminated, state.was_cut_off, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that Stable-Baselines3's `MaskablePPO` asks for."""
        return self.game_state.action_mask()

    def render(self) -> Any:
        return self._episodes.render()

    def close(self) -> None:
        self._opponents.clear()

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks().astype(np.int8), "player": self.player}

    def _take_seats(self) -> None:
        if self._fixed_seat is None:
            self.player = int(self.np_random.integers(self.game.num_players))
        self._opponents.clear()
        self._await_turn()

    def _await_turn(self) -> None:
        state, episodes = self.game_state, self._episodes
        while (seat := state.player) is not None and seat != self.player:
            if seat not in self._opponents:
                self._opponents[seat] = Seat(self.game, self._opponent, episodes.seed, episodes.number, seat)
            state._take(self._opponents[seat].choose(state))
        if state.is_over:
            for opponent in self._opponents.values():
                opponent.finish(state)

    def __getstate__(self) -> dict[str, Any]:
        """A copy seats new opponents, since a search cannot be copied."""
        return {**self.__dict__, "_opponents": {}}


env = Env

gymnasium.register("ludii_rs/Game-v0", entry_point="ludii_rs.gymnasium:Env")
