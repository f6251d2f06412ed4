"""Every game as a PettingZoo environment.

The agents are `player_0`, `player_1` and so on. An observation is a dictionary with the tensor as `"observation"` and
the legal actions as `"action_mask"`. Rewards come when the game ends, and a limit on its length truncates it.
"""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ludii_rs._checks import extra
from ludii_rs._errors import IllegalMoveError
from ludii_rs._game import GameLike, Options, as_game
from ludii_rs._state import MoveLike, State

with extra("pettingzoo"):
    import pettingzoo
    from gymnasium import spaces

    from ludii_rs._episodes import ILLEGAL_REWARD, RENDER_MODES, Episodes, OnIllegal, tensor_space

__all__ = ["AECEnv", "ParallelEnv", "env", "parallel_env"]

Observation: TypeAlias = dict[str, NDArray[Any]]
_Results: TypeAlias = tuple[dict[str, float], dict[str, bool], dict[str, bool], dict[str, dict[str, Any]]]


class _Table:
    """What the two kinds of environment share."""

    def __init__(self, game: GameLike, options: Options, render_mode: str | None, on_illegal: OnIllegal) -> None:
        self.game = as_game(game, options)
        self._episodes = Episodes(self.game, render_mode, on_illegal)
        self.render_mode = render_mode
        self.metadata = {"name": self.game.name, "render_modes": RENDER_MODES, "is_parallelizable": False}
        self.possible_agents = [f"player_{seat}" for seat in range(self.game.num_players)]
        self.agents: list[str] = []
        actions, tensor = self.game.num_actions, tensor_space(self.game)
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(actions) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict({"observation": tensor, "action_mask": spaces.Box(0, 1, (actions,), np.int8)})
            for agent in self.possible_agents
        }

    @property
    def game_state(self) -> State:
        """The game in progress, with all that is hidden in it."""
        return self._episodes.state

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def render(self) -> str | None:
        return self._episodes.render()

    def close(self) -> None:
        """There is nothing to release."""

    def _observation(self, seat: int, actions: Iterable[int]) -> Observation:
        mask = np.zeros(self.game.num_actions, np.int8)
        mask[list(actions)] = 1
        return {"observation": self.game_state.tensor(seat), "action_mask": mask}

    def _results(self, offender: int | None) -> _Results:
        """The rewards, terminations, truncations and infos."""
        state, agents = self.game_state, self.possible_agents
        rewards = dict(zip(agents, state.returns, strict=True))
        infos: dict[str, dict[str, Any]] = {agent: {} for agent in agents}
        if offender is not None:
            rewards[agents[offender]], infos[agents[offender]] = ILLEGAL_REWARD, {"illegal_action": True}
        terminated = offender is not None or (state.is_over and not state.was_cut_off)
        return rewards, dict.fromkeys(agents, terminated), dict.fromkeys(agents, state.was_cut_off), infos


class AECEnv(_Table, pettingzoo.AECEnv):  # type: ignore[misc]
    """One player acts at a time. Only that player's mask has any legal action."""

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        self._episodes.reset(seed)
        self.agents = [*self.possible_agents]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._skip_agent_selection = None
        self._settle(None)

    def observe(self, agent: str) -> Observation:
        seat, state = self.possible_agents.index(agent), self.game_state
        is_due = seat == state.player and not self.terminations.get(agent, True)
        return self._observation(seat, state.legal_actions() if is_due else ())

    def step(self, action: MoveLike | None) -> None:
        if not self.agents:
            raise RuntimeError("no game is running: call reset() first")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise IllegalMoveError(f"{self.agent_selection} is to move, so its action cannot be None")
        self._settle(self._episodes.play([action]))
        self._accumulate_rewards()
        self._episodes.show()

    def _settle(self, offender: int | None) -> None:
        self.rewards, self.terminations, self.truncations, self.infos = self._results(offender)
        self.agent_selection: str = self.possible_agents[self.game_state.player or 0]


class ParallelEnv(_Table, pettingzoo.ParallelEnv):  # type: ignore[misc]
    """All the players who are to move act in one step: one in most games, and all in a simultaneous one.

    `infos[agent]["active"]` tells who they are. The masks of the others hold only the pass, and their actions are
    ignored and may be left out.
    """

    def reset(
        self, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[dict[str, Observation], dict[str, dict[str, Any]]]:
        self._episodes.reset(seed)
        self.agents = [*self.possible_agents]
        observations, *_, infos = self._settle(None)
        return observations, infos

    def step(self, actions: Mapping[str, MoveLike]) -> tuple[dict[str, Observation], *_Results]:
        if not self.agents:
            raise RuntimeError("no game is running: call reset() first")
        active = [self.possible_agents[seat] for seat in self._due]
        if missing := [agent for agent in active if agent not in actions]:
            raise IllegalMoveError(f"{missing[0]} is to move, and has no action")
        offender = self._episodes.play([actions[agent] for agent in active])
        self._episodes.show()
        return self._settle(offender)

    def _settle(self, offender: int | None) -> tuple[dict[str, Observation], *_Results]:
        self._due: dict[int, list[int]] = _round(self.game_state) if offender is None else {}
        results, waiting = self._results(offender), [self.game.action_sections["pass"].start]
        observations = {}
        for seat, agent in enumerate(self.possible_agents):
            observations[agent] = self._observation(seat, self._due.get(seat, waiting))
            results[-1][agent]["active"] = seat in self._due
        if not self._due:
            self.agents = []
        return (observations, *results)


def _round(state: State) -> dict[int, list[int]]:
    """The legal actions of each seat that moves before anything happens. A sealed move does not change the others'."""
    due, state = {}, state.copy()
    while state.player is not None:
        due[state.player] = state.legal_actions()
        if not state.game.is_simultaneous or state.player == state.game.num_players - 1:
            break
        state.apply(due[state.player][0])
        if not state._position.has_sealed_moves():
            break
    return due


def env(
    game: GameLike, options: Options = (), *, render_mode: str | None = None, on_illegal: OnIllegal = "raise"
) -> AECEnv:
    """An AEC environment for a name, a path or a loaded game.

    An illegal action raises `IllegalMoveError` and changes nothing, or with "lose" ends the game with a reward of -1.
    """
    return AECEnv(game, options, render_mode, on_illegal)


def parallel_env(
    game: GameLike, options: Options = (), *, render_mode: str | None = None, on_illegal: OnIllegal = "lose"
) -> ParallelEnv:
    """A parallel environment. An illegal action loses by default, since PettingZoo's own checks ignore the masks."""
    return ParallelEnv(game, options, render_mode, on_illegal)
