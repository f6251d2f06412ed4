"""A game in progress."""

import json
import operator
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ludii_rs import _native
from ludii_rs._checks import PICKLE_VERSION, check_pickle_version, seed_or_new, whole
from ludii_rs._errors import IllegalMoveError

if TYPE_CHECKING:
    from ludii_rs._game import Game

QUOTED_MOVES = 12


@dataclass(frozen=True, slots=True)
class Move:
    """One thing that a player can do. No other move of its position has the same label."""

    label: str
    #: The sites where it begins and ends, as an observation's `"site"` names them.
    source: str | None = None
    target: str | None = None

    def __str__(self) -> str:
        return self.label


MoveLike: TypeAlias = Move | str | SupportsIndex
#: A seat, "spectator" for what everybody sees, or None for the player to move.
Viewer: TypeAlias = int | Literal["spectator"] | None
#: The index of a listed move, or a new seed with the seat for which the position was sampled, if it was.
_Step: TypeAlias = int | tuple[int, int | None]
#: Release 0.1 drew nothing for a card that was taken blindly. These are the values that give the same cards, by step.
_Picks: TypeAlias = dict[int, list[int]]


class State:
    """A game in progress, from `Game.new_state`. It knows everything, and tells each player only what they may see."""

    __slots__ = ("_game", "_picks", "_position", "_start", "_steps")

    def __init__(self, game: "Game", seed: int, number: int, picks: Sequence[int] | None = ()) -> None:
        self._game = game
        self._start = (seed, number)
        self._steps: list[_Step] = []
        self._position, picked = _native.Position.start(game._native, seed, number, picks)
        self._picks: _Picks = {0: picked} if picked else {}

    @property
    def game(self) -> "Game":
        return self._game

    @property
    def player(self) -> int | None:
        """The seat that is to move, or None when the game is over."""
        return self._position.player()

    @property
    def is_over(self) -> bool:
        return self._position.player() is None

    @property
    def moves_made(self) -> int:
        return self._position.moves_made()

    @property
    def scores(self) -> list[int]:
        """Each seat's score. All are 0 in a game without scores."""
        return self._position.scores()

    @property
    def ranks(self) -> list[float] | None:
        """Each seat's place once the game is over: 1 is best, and those who tie share the mean of their places."""
        outcome = self._position.outcome()
        return outcome[0] if outcome else None

    @property
    def winners(self) -> list[int]:
        """The seats with rank 1. There are none in a draw, or before the end."""
        return [seat for seat, rank in enumerate(self.ranks or ()) if rank == 1]

    @property
    def returns(self) -> list[float]:
        """Each seat's reward: 0 until the end, and then its score or from 1 to -1 by its rank. See `Game.rewards`."""
        outcome = self._position.outcome()
        return outcome[2] if outcome else [0.0] * self._game.num_players

    @property
    def was_cut_off(self) -> bool:
        """Whether a limit on its length ended the game."""
        outcome = self._position.outcome()
        return outcome is not None and outcome[3]

    @property
    def key(self) -> int:
        """A 64-bit hash of the whole position, hidden parts included. It may change between releases."""
        return self._position.key()

    def information_key(self, player: int) -> int:
        """A 64-bit hash of all that a seat has observed since the start. It may change between releases."""
        return self._position.information_key(self._seat(player))

    def legal_moves(self) -> list[Move]:
        """The distinct moves. A player who has none must pass, so the list is empty only when the game is over."""
        return [Move(*choice[1:]) for choice in self._position.choices()]

    def legal_actions(self) -> list[int]:
        """The action of each distinct move, in ascending order."""
        return sorted(set(self._position.actions()))

    def action_mask(self) -> NDArray[np.bool_]:
        """For each of the game's actions, whether it is legal."""
        mask = np.zeros(self._game.num_actions, np.bool_)
        mask[self._position.actions()] = True
        return mask

    def action_of(self, move: MoveLike) -> int:
        """The action of a legal move."""
        index = self._index(move)
        return self._position.actions()[index]

    def move_of(self, action: MoveLike) -> Move:
        """The move that a legal action stands for."""
        return self._move_at(self._index(action))

    def apply(self, move: MoveLike) -> None:
        """Makes a move, given as a `Move`, its label or its action. If this raises, the state is unchanged."""
        self._take(self._index(move))

    def observation(self, player: Viewer = None) -> dict[str, Any]:
        """What a player sees: `sites`, `dice`, `scores`, `counters`, `last_move` and their own `side`.

        Each site that is not empty has its `pieces` from the bottom up, and the side that is its `owner`, if any.
        """
        return observe(self._game, self._position, self._viewer(player))

    def tensor(self, player: Viewer = None) -> NDArray[np.float32]:
        """What a player sees, as `Game.tensor_size` numbers."""
        return self._position.tensor(self._viewer(player))

    def information_tensor(self, player: Viewer = None) -> NDArray[np.float32]:
        """What a player sees and remembers, as `Game.information_size` numbers."""
        return self._position.information_tensor(self._viewer(player))

    def events(self, player: Viewer = None) -> list[str]:
        """All that a player has seen happen, in words."""
        return self._position.events(self._viewer(player))

    def svg(self, player: Viewer = None) -> str:
        """A picture of what a player sees."""
        return self._position.svg(self._viewer(player))

    def png(self, player: Viewer = None, size: int = 1000) -> bytes:
        """The same picture, with `size` pixels along its longer side."""
        return self._position.png(self._viewer(player), whole("size", size, 16, 8192))

    def copy(self, seed: int | None = None) -> "State":
        """An independent state. Chance falls in it as it does in this one, unless it gets a seed of its own."""
        clone = object.__new__(State)
        clone._game, clone._start, clone._position = self._game, self._start, self._position
        clone._steps, clone._picks = [*self._steps], self._picks
        if seed is not None:
            clone._take((whole("seed", seed, 0), None))
        return clone

    def sample(self, player: int, seed: int | None = None) -> "State":
        """One of the states that a seat cannot tell from this one, with chance of its own.

        Where the game hides information the sample has no events, and no built-in agent can play it.
        """
        clone = self.copy()
        clone._take((seed_or_new(seed), self._seat(player)))
        return clone

    def _take(self, step: _Step, picks: Sequence[int] | None = ()) -> None:
        if isinstance(step, int):
            self._position, picked = self._position.after(step, picks)
            if picked:
                self._picks = self._picks | {len(self._steps) + 1: picked}
        else:
            seed, seat = step
            self._position = self._position.reseeded(seed) if seat is None else self._position.sampled(seat, seed)
        self._steps.append(step)

    def _index(self, move: MoveLike) -> int:
        wanted: str | int
        listed: Sequence[str | int]
        if isinstance(move, Move | str):
            wanted, listed = str(move), self._position.labels()
        elif isinstance(move, SupportsIndex):
            wanted, listed = operator.index(move), self._position.actions()
        else:
            raise TypeError(f"a move is a Move, a label or an action, not {type(move).__name__}")
        if wanted in listed:
            return operator.indexOf(listed, wanted)
        legal = [repr(each) for each in dict.fromkeys(listed)]
        quoted = ", ".join(legal[:QUOTED_MOVES]) + (", ..." if len(legal) > QUOTED_MOVES else "")
        reason = f"player {self.player} has {quoted}" if legal else "the game is over"
        raise IllegalMoveError(f"{'move' if isinstance(wanted, str) else 'action'} {wanted!r} is not legal: {reason}")

    def _move_at(self, index: int) -> Move:
        label = self._position.labels()[index]
        return next(move for move in self.legal_moves() if move.label == label)

    def _seat(self, player: int) -> int:
        return whole("player", player, 0, self._game.num_players - 1)

    def _viewer(self, player: Viewer) -> int | None:
        if player is None:
            return self.player
        return None if player == "spectator" else self._seat(player)

    def __copy__(self) -> "State":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "State":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        """A state is pickled as its seed and its moves, in the canonical texts that records use."""
        replay = State(self._game, *self._start, self._picks.get(0, ()))
        steps: list[str | tuple[int, int | None]] = []
        for number, step in enumerate(self._steps, 1):
            steps.append(replay._position.texts()[step] if isinstance(step, int) else step)
            replay._take(step, self._picks.get(number, ()))
        return _restore, (PICKLE_VERSION, self._game, self._start, steps, self._picks)

    def __repr__(self) -> str:
        status = f"ranks {self.ranks}" if self.is_over else f"player {self.player} to move"
        return f"<State of {self._game.name!r} at move {self.moves_made}: {status}>"

    def __str__(self) -> str:
        return f"{self!r}\n{in_words(self.observation())}"

    def _repr_svg_(self) -> str:
        return self.svg()


def observe(game: "Game", position: _native.Position, seat: int | None) -> dict[str, Any]:
    observation: dict[str, Any] = json.loads(position.observation(seat))
    for site in observation["sites"]:
        site["owner"] = game._holders.get(site["site"])
    return observation


def in_words(observation: dict[str, Any]) -> str:
    """An observation with a line for each occupied site."""

    def pile(piece: dict[str, Any]) -> str:
        count = f" x{piece['count']}" if piece["count"] > 1 else ""
        return f"{piece.get('name', '?')}" + count + (f" ({piece['told']})" if "told" in piece else "")

    def line(site: dict[str, Any]) -> str:
        owner = f"P{site['owner']}'s " if site["owner"] else ""
        return f"{owner}{site['label']}: {', '.join(map(pile, site['pieces']))}"

    lines = [line(site) for site in observation["sites"]]
    figures = {"dice": observation["dice"] or None, "scores": observation["scores"], **observation["counters"]}
    figures["prompt"] = observation.get("prompt")
    return "\n".join(lines + [f"{name}: {value}" for name, value in figures.items() if value is not None])


def _restore(
    version: int,
    game: "Game",
    start: tuple[int, int],
    steps: list[str | tuple[int, int | None]],
    picks: _Picks | None = None,
) -> State:
    def picks_of(number: int) -> Sequence[int] | None:
        return None if version == 1 else (picks or {}).get(number, ())

    check_pickle_version(version)
    state = State(game, *start, picks_of(0))
    for number, step in enumerate(steps, 1):
        state._take(state._position.find(step, version) if isinstance(step, str) else step, picks_of(number))
    return state
