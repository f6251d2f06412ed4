"""Loading and compiling games."""

import math
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from os import PathLike
from typing import Any, Literal, NamedTuple, TypeAlias, TypedDict, TypeVar, Unpack

import numpy as np
from numpy.typing import NDArray

from ludii_rs import _native, _symmetry
from ludii_rs._checks import PICKLE_VERSION, check_pickle_version, seed_or_new, whole
from ludii_rs._errors import Diagnostic
from ludii_rs._state import State

Path: TypeAlias = str | PathLike[str]
Options: TypeAlias = Mapping[str, str | int] | Iterable[str] | str
_Text: TypeAlias = tuple[str, str]
_Texts: TypeAlias = tuple[_Text, tuple[_Text, ...], tuple[_Text, ...], tuple[_Text, ...]]
_Settings: TypeAlias = tuple[tuple[str, ...], str | None, int | None, bool | None]
_Number = TypeVar("_Number", bound=np.generic)


class Reading(TypedDict, total=False):
    """The further arguments of `load` and `compile`."""

    ruleset: str | None
    defs: Path | Iterable[Path]
    strategies: Path | Iterable[Path]
    rewards: Literal["rank", "score"] | None
    spare_actions: int | None


class Section(NamedTuple):
    """A run of actions, or of the numbers in a tensor, that belong together."""

    start: int
    shape: tuple[int, ...]

    def of(self, array: NDArray[_Number]) -> NDArray[_Number]:
        """This part of a tensor or a mask, or of a batch of them, in its own shape."""
        return array[..., self.start : self.start + math.prod(self.shape)].reshape(array.shape[:-1] + self.shape)


class Game:
    """The rules of a game, from `load` or `compile`. They never change, and threads may share them."""

    def __init__(self, native: _native.Game, settings: _Settings) -> None:
        self._native = native
        description, definitions, subgames, strategies = native.texts()
        self._recipe = ((description, tuple(definitions), tuple(subgames), tuple(strategies)), settings)

    @property
    def name(self) -> str:
        return self._native.name()

    @property
    def num_players(self) -> int:
        return self._native.players()

    @property
    def text(self) -> str:
        """The description as it is written."""
        return self._recipe[0][0][1]

    @property
    def rules(self) -> str | None:
        """The rules in words, if the description has them."""
        return self._native.info("rules")

    @property
    def options(self) -> dict[str, str]:
        """The item that is in use for each of the game's options."""
        return {category: chosen for category, chosen, _ in self._native.options()}

    @property
    def option_items(self) -> dict[str, list[str]]:
        """All the items of each of the game's options."""
        return {category: items for category, _, items in self._native.options()}

    @property
    def warnings(self) -> list[Diagnostic]:
        """The slips in the description that did not stop it from compiling."""
        return [Diagnostic(*warning) for warning in self._native.warnings()]

    @property
    def agents(self) -> list[str]:
        """The built-in agents that need no settings, and the game's own strategies."""
        return self._native.agents()

    @property
    def hides_information(self) -> bool:
        return self._native.hides_information()

    @property
    def is_simultaneous(self) -> bool:
        """Whether all choose at once. A `State` then takes the moves in seat order and hides them until the last."""
        return self._native.is_simultaneous()

    @property
    def rewards(self) -> Literal["rank", "score"]:
        """What `State.returns` are made from."""
        return "score" if self._native.rewards_scores() else "rank"

    @cached_property
    def num_actions(self) -> int:
        return self._native.actions()[0]

    @cached_property
    def tensor_size(self) -> int:
        return self._native.tensor()[0]

    @property
    def action_sections(self) -> dict[str, Section]:
        """What the actions stand for."""
        return _by_name(self._native.actions()[1])

    @property
    def tensor_sections(self) -> dict[str, Section]:
        """What the numbers of an observation tensor stand for."""
        return _by_name(self._native.tensor()[1])

    @cached_property
    def information_size(self) -> int:
        return self._native.information()[0]

    @property
    def information_sections(self) -> dict[str, Section]:
        """What the numbers of an information tensor stand for."""
        return self.tensor_sections | _by_name(self._native.information()[1])

    @property
    def site_centres(self) -> NDArray[np.float64]:
        """Where each site of the board is, to the east, to the north and in height: (sites, 3)."""
        return np.array([centre for centre, _ in self._native.sites()[1]], np.float64).reshape(-1, 3)

    @property
    def adjacency(self) -> NDArray[np.int64]:
        """Each pair of adjacent sites of the board, both ways round: (pairs, 2)."""
        sites = enumerate(self._native.sites()[1])
        return np.array([(site, other) for site, (_, around) in sites for other in around], np.int64).reshape(-1, 2)

    @cached_property
    def board_symmetries(self) -> NDArray[np.int64]:
        """The board's rotations and reflections as permutations of its sites, the identity first: (symmetries, sites)."""
        return _symmetry.of_board(self.site_centres, self.adjacency)

    @cached_property
    def symmetries(self) -> list[_symmetry.Symmetry]:
        """Those of them that the start and the rules respect in random games, the identity first."""
        return _symmetry.of_game(self)

    @cached_property
    def _holders(self) -> dict[str, int]:
        return dict(self._native.holders())

    def new_state(self, seed: int | None = None, *, number: int = 0) -> State:
        """The start of a game. The seed decides all chance, as in the game with that number of a match."""
        return State(self, seed_or_new(seed), whole("number", number, 0))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and (self is other or self._recipe == other._recipe)

    def __hash__(self) -> int:
        return hash(self._recipe)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (PICKLE_VERSION, *self._recipe)

    def __deepcopy__(self, memo: object) -> "Game":
        return self

    def __repr__(self) -> str:
        return f"<Game {self.name!r} for {self.num_players}>"


GameLike: TypeAlias = Game | Path


def games() -> list[str]:
    """The names of the games that are built in."""
    return _native.embedded_games()


def load(name_or_path: Path, options: Options = (), **reading: Unpack[Reading]) -> Game:
    """Compiles a `.lud` file, or a game that is built in.

    `options` is `{"Players": 2}` or `["Players/2"]`. `ruleset` names a set of options, `defs` are files or folders of
    ludemeplexes, and `strategies` are files of strategies. `rewards` is "score" for a game with betting and otherwise
    "rank". `spare_actions` replaces the estimated number of actions for moves that have none of their own.

    Raises `DescriptionError` for a faulty description or an unknown option, and `OSError` if a file cannot be read.
    """
    return _read(name_or_path, None, options, reading)


def compile(text: str, options: Options = (), *, name: str = "<text>", **reading: Unpack[Reading]) -> Game:
    """Like `load`, for the text of a description. Diagnostics call it `name`."""
    if not isinstance(text, str):
        raise TypeError(f"a description is a str, not {type(text).__name__}")
    return _read(name, text.removeprefix("\ufeff"), options, reading)


def as_game(game: GameLike, options: Options = ()) -> Game:
    if not isinstance(game, Game):
        return load(game, options)
    if options:
        raise ValueError("a loaded game has its options already: give them to load()")
    return game


def _read(name: Path, text: str | None, options: Options, reading: Reading) -> Game:
    if unknown := sorted(reading.keys() - Reading.__optional_keys__):
        raise TypeError(f"unexpected keyword argument {unknown[0]!r}")
    if isinstance(options, Mapping):
        options = [f"{category}/{item}" for category, item in options.items()]
    rewards, spare = reading.get("rewards"), reading.get("spare_actions")
    if rewards not in (None, "rank", "score"):
        raise ValueError(f"rewards must be 'rank' or 'score', not {rewards!r}")
    settings = (
        (options,) if isinstance(options, str) else tuple(options or ()),
        reading.get("ruleset"),
        None if spare is None else whole("spare_actions", spare, 0, 2**24),
        None if rewards is None else rewards == "score",
    )
    defs, strategies = _paths(reading.get("defs", ())), _paths(reading.get("strategies", ()))
    return Game(_native.Game.load(name, text, defs, strategies, settings), settings)


def _paths(paths: Path | Iterable[Path]) -> list[Path]:
    return [paths] if isinstance(paths, str | PathLike) else list(paths)


def _by_name(sections: list[tuple[str, int, list[int]]]) -> dict[str, Section]:
    named: dict[str, Section] = {}
    for name, start, shape in sections:
        named[f"{name} at {start}" if name in named else name] = Section(start, tuple(shape))
    return named


@lru_cache(maxsize=32)
def _restore(version: int, texts: _Texts, settings: _Settings) -> Game:
    """Unpickles a game. The cache spares a worker from compiling it again for every task."""
    check_pickle_version(version)
    return Game(_native.Game.restore(texts, version > 1, settings), settings)
