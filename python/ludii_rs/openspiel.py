"""Every game as an OpenSpiel game.

Each draw of chance with more than one outcome is a chance node. The moves of a simultaneous round are chosen in turn,
hidden from the others. Importing this module also registers `ludii(game=NAME,options=CATEGORY/ITEM;...)`.
"""

import base64
import json
import os
import random
import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from ludii_rs import _native
from ludii_rs._checks import PICKLE_VERSION, check_pickle_version, extra, whole
from ludii_rs._errors import IllegalMoveError
from ludii_rs._game import Game as Rules
from ludii_rs._game import GameLike, Options, _restore, as_game, games
from ludii_rs._state import in_words, observe

with extra("openspiel"):
    import pyspiel

__all__ = ["Game", "load"]

#: What OpenSpiel wants to know in advance is estimated from at most this many random games, and steps.
SURVEYED_GAMES, SURVEYED_STEPS = 200, 5000
#: Bounds are this many times the largest that those games showed.
MARGIN = 16
#: The engine's default limit on the moves of a game.
MAX_MOVES = 10_000


@dataclass(frozen=True)
class _Node:
    """A position, or a step from one that waits for a draw. It never changes, so clones of a state share it."""

    rules: Rules
    #: None until the start is complete.
    position: _native.Position | None = None
    #: The move being made, the draws that it has had, and the number of outcomes of the next.
    index: int = 0
    draws: tuple[int, ...] = ()
    outcomes: int = 0
    #: If release 0.1 did not make that draw, the outcome that gives the same game.
    old_outcome: int | None = None

    def resolved(self) -> "_Node":
        if self.position is None:
            step = _native.Position.start_by(self.rules._native, self.draws)
        else:
            step = self.position.after_by(self.index, self.draws)
        if isinstance(step, tuple):
            return replace(self, outcomes=step[0], old_outcome=step[1])
        return _Node(self.rules, step)

    def actions(self) -> list[int]:
        if self.outcomes or self.position is None:
            return list(range(self.outcomes))
        return sorted(set(self.position.actions()))

    def after(self, action: int) -> "_Node":
        if 0 <= action < self.outcomes:
            return _Node(self.rules, self.position, self.index, (*self.draws, action)).resolved()
        if not self.outcomes and self.position and action in (actions := self.position.actions()):
            return _Node(self.rules, self.position, actions.index(action)).resolved()
        raise IllegalMoveError(f"action {action} is not legal")

    def returns(self) -> list[float]:
        outcome = self.position and self.position.outcome()
        return outcome[2] if outcome else [0.0] * self.rules.num_players


class _Trail(NamedTuple):
    """A node with the actions that led to it, by which it is pickled."""

    node: _Node
    actions: tuple[int, ...]
    #: If the state was resampled: the trail that it was drawn for, the player and the seed. The actions begin there.
    origin: "tuple[_Trail, int, int] | None" = None

    def after(self, action: int) -> "_Trail":
        return _Trail(self.node.after(action), (*self.actions, action), self.origin)

    def resampled(self, player: int, seed: int) -> "_Trail":
        if self.origin and not self.actions and self.origin[1] == player:
            return self.origin[0].resampled(player, seed)
        if self.node.outcomes or self.node.position is None:
            raise ValueError("a chance node cannot be resampled")
        if not self.node.rules.hides_information:
            return self
        return _Trail(_Node(self.node.rules, self.node.position.sampled(player, seed)), (), (self, player, seed))

    def check_is_real(self) -> None:
        if self.origin:
            raise TypeError("a resampled state cannot be pickled: no line of play is known to lead to it")

    def __deepcopy__(self, memo: object) -> "_Trail":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        self.check_is_real()
        return _replayed, (self.node.rules, self.actions, PICKLE_VERSION)


def _replayed(rules: Rules, actions: tuple[int, ...], version: int = 1) -> _Trail:
    """Version 1 lacks the draws for cards that were taken blindly, and numbers such moves in another order."""

    def completed(trail: _Trail) -> _Trail:
        while version == 1 and trail.node.old_outcome is not None:
            trail = trail.after(trail.node.old_outcome)
        return trail

    check_pickle_version(version)
    trail = completed(_Trail(_Node(rules).resolved(), ()))
    for action in actions:
        position = None if version > 1 or trail.node.outcomes else trail.node.position
        renamed = position.action_from_version_1(action) if position else action
        if renamed is None:
            raise IllegalMoveError(f"action {action} is not legal")
        trail = completed(trail.after(renamed))
    return trail


def _survey(root: _Node) -> tuple[list[list[float]], int]:
    """The returns of some random games, and the most outcomes of a draw in them."""
    generator, node, outcomes = random.Random(0), root, 0
    returns: list[list[float]] = []
    for _ in range(SURVEYED_STEPS):
        outcomes = max(outcomes, node.outcomes)
        if actions := node.actions():
            node = node.after(generator.choice(actions))
        elif len(returns) < SURVEYED_GAMES:
            returns.append(node.returns())
            node = root
        else:
            break
    return returns, outcomes


def _game_type(name: str, players: range, has_chance: bool, hides: bool, is_zero_sum: bool) -> Any:
    kind = pyspiel.GameType
    return kind(
        short_name="ludii",
        long_name=name,
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC if has_chance else kind.ChanceMode.DETERMINISTIC,
        information=kind.Information.IMPERFECT_INFORMATION if hides else kind.Information.PERFECT_INFORMATION,
        utility=kind.Utility.ZERO_SUM if is_zero_sum else kind.Utility.GENERAL_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=players[-1],
        min_num_players=players[0],
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={"game": "tic-tac-toe", "options": "", "rules": ""},
    )


def _packed(rules: Rules) -> str:
    """All that a game is compiled from, in letters that OpenSpiel's game strings allow."""
    packed = zlib.compress(json.dumps([PICKLE_VERSION, *rules._recipe]).encode())
    return base64.urlsafe_b64encode(packed).decode().replace("=", ".")


def _unpacked(text: str) -> Rules:
    def frozen(value: Any) -> Any:
        return tuple(map(frozen, value)) if isinstance(value, list) else value

    return _restore(*frozen(json.loads(zlib.decompress(base64.urlsafe_b64decode(text.replace(".", "="))))))


class Game(pyspiel.Game):  # type: ignore[misc]
    """An OpenSpiel game, from `load`. `rules` is the `ludii_rs.Game`."""

    def __init__(self, params: dict[str, str] | None = None, rules: Rules | None = None) -> None:
        params = dict(params or {})
        name, packed = params.get("game", "tic-tac-toe"), params.get("rules")
        options = [item for item in params.get("options", "").split(";") if item]
        self.rules = rules or (_unpacked(packed) if packed else as_game(name, options))
        # OpenSpiel finds a game again by its parameters, and only a built-in game is sure to be found by name.
        if not packed and not _is_built_in(name):
            params["rules"] = _packed(self.rules)
        self._root = _Trail(_Node(self.rules).resolved(), ())
        (returns, outcomes), players = _survey(self._root.node), self.rules.num_players
        is_zero_sum = players > 1 and all(abs(sum(each)) < 1e-9 for each in returns)
        largest = max((abs(value) for each in returns for value in each), default=0.0)
        bound = MARGIN * max(largest, 1.0) if self.rules.rewards == "score" else 1.0
        info = pyspiel.GameInfo(
            num_distinct_actions=self.rules.num_actions,
            max_chance_outcomes=MARGIN * outcomes,
            num_players=players,
            min_utility=-bound,
            max_utility=bound,
            utility_sum=0.0 if is_zero_sum else None,
            max_game_length=MAX_MOVES * (players if self.rules.is_simultaneous else 1),
        )
        seats = range(players, players + 1)
        kind = _game_type(self.rules.name, seats, outcomes > 0, self.rules.hides_information, is_zero_sum)
        super().__init__(kind, info, params)

    def new_initial_state(self) -> "State":
        return State(self)

    def max_chance_nodes_in_history(self) -> int:
        return MARGIN * MAX_MOVES if self.max_chance_outcomes() else 0

    def make_py_observer(self, iig_obs_type: Any = None, params: dict[str, Any] | None = None) -> "_Observer":
        if params:
            raise ValueError(f"observers take no parameters, and were given {params}")
        private = pyspiel.PrivateInfoType
        if iig_obs_type and (iig_obs_type.private_info == private.ALL_PLAYERS or not iig_obs_type.public_info):
            raise ValueError("an observer sees what everybody does, with or without what one player does")
        is_public = bool(iig_obs_type) and iig_obs_type.private_info == private.NONE
        return _Observer(self.rules, bool(iig_obs_type and iig_obs_type.perfect_recall), is_public)

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self.get_parameters(), self.rules)


class State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._trail = game._root

    def current_player(self) -> Any:
        node = self._trail.node
        if node.outcomes or node.position is None:
            return pyspiel.PlayerId.CHANCE
        player = node.position.player()
        return pyspiel.PlayerId.TERMINAL if player is None else player

    def is_terminal(self) -> bool:
        return bool(self.current_player() == pyspiel.PlayerId.TERMINAL)

    def returns(self) -> list[float]:
        return self._trail.node.returns()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        outcomes = self._trail.node.outcomes
        return [(outcome, 1 / outcomes) for outcome in range(outcomes)]

    def resample_from_infostate(self, player: int, probability_sampler: Callable[[], float]) -> "State":
        """A state that a player cannot tell from this one. The others remember only what is public, and what they see."""
        sample: State = self.clone()
        seat = whole("player", player, 0, self.num_players() - 1)
        sample._trail = self._trail.resampled(seat, int(probability_sampler() * 2**53))
        return sample

    def _legal_actions(self, player: int) -> list[int]:
        return self._trail.node.actions()

    def _apply_action(self, action: int) -> None:
        self._trail = self._trail.after(action)

    def _action_to_string(self, player: int, action: int) -> str:
        node = self._trail.node
        if player == pyspiel.PlayerId.CHANCE:
            return f"draw {action}"
        if node.position and action in (actions := node.position.actions()):
            return node.position.labels()[actions.index(action)]
        return f"action {action}"

    def __str__(self) -> str:
        return " ".join(map(str, self._trail.actions))

    def __copy__(self) -> Any:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        """A state is pickled as its game, its draws, and its moves in the canonical texts that records use."""
        self._trail.check_is_real()
        game = self.get_game()
        node, steps = game._root.node, list[int | str]()
        for action in self._trail.actions:
            is_draw = node.outcomes or node.position is None
            steps.append(action if is_draw else node.position.texts()[node.position.actions().index(action)])
            node = node.after(action)
        return _restore_state, (PICKLE_VERSION, game, steps)


def _restore_state(version: int, game: Game, steps: list[int | str]) -> State:
    check_pickle_version(version)
    state = game.new_initial_state()
    for step in steps:
        position = state._trail.node.position
        if isinstance(step, str) and position:
            state.apply_action(position.actions()[position.find(step, version)])
        else:
            state.apply_action(step)
    return state


class _Observer:
    """With perfect recall its string is a key. During a draw it shows the position before."""

    def __init__(self, rules: Rules, recalls: bool, is_public: bool) -> None:
        self._recalls, self._is_public = recalls, is_public
        self.tensor = np.zeros(rules.information_size if recalls else rules.tensor_size, np.float32)
        self.dict = {"info_state" if recalls else "observation": self.tensor}

    def set_from(self, state: State, player: int) -> None:
        position, seat = state._trail.node.position, None if self._is_public else player
        if position is None:
            self.tensor[:] = 0
        else:
            self.tensor[:] = position.information_tensor(seat) if self._recalls else position.tensor(seat)

    def string_from(self, state: State, player: int) -> str:
        position, seat = state._trail.node.position, None if self._is_public else player
        if position is None:
            return ""
        if self._recalls:
            return f"{position.information_key(seat):016x}"
        return in_words(observe(state._trail.node.rules, position, seat))


def load(game: GameLike, options: Options = ()) -> Game:
    """An OpenSpiel game for a name, a path or a loaded game."""
    rules = as_game(game, options)
    name = rules._recipe[0][0][0].removesuffix(".lud") if isinstance(game, Rules) else os.fspath(game)
    params = {"game": name, "options": ";".join(rules._recipe[1][0])}
    if isinstance(game, Rules) or not _is_built_in(name):
        params = {key: re.sub(r"[(),=|\n]", "_", value) for key, value in params.items()} | {"rules": _packed(rules)}
    return Game(params, rules)


def _is_built_in(name: str) -> bool:
    return name in games() and not os.path.isfile(name)


pyspiel.register_game(_game_type("Ludii", range(1, 17), True, True, False), Game)
