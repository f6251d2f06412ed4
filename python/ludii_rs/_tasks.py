"""The pieces that long runs are cut into. Each depends on its arguments alone, so it can run anywhere, or twice."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypeVar

from ludii_rs import _native
from ludii_rs._agents import AgentLike, Seat
from ludii_rs._game import Game

T = TypeVar("T")

#: Is told the games that are done and those that are planned.
Progress = Callable[[int, int], object]


class Executor(Protocol):
    """Where tasks run."""

    @property
    def threads(self) -> int | None:
        """The threads of one task, by default one for each core."""

    def run(self, plan: Callable[[int], Iterable[Callable[[], T]]]) -> Generator[T, None, None]:
        """Asks `plan` for about so many tasks, and gives their results in order. Closing it abandons the rest."""


@dataclass(frozen=True)
class Here:
    """Runs tasks one after another in this process."""

    threads: int | None
    pieces: int

    def run(self, plan: Callable[[int], Iterable[Callable[[], T]]]) -> Generator[T, None, None]:
        for task in plan(self.pieces):
            yield task()


class Ending(NamedTuple):
    """A finished game. Lists are by seat."""

    #: The index of each seat's agent.
    seats: Sequence[int]
    ranks: list[float]
    utilities: list[float]
    scores: list[int]
    moves: int
    forfeit: tuple[int, str] | None


def cut(count: int, pieces: int, longest: int) -> Iterator[range]:
    """The numbers below `count`, in about so many runs unless those would be too long."""
    length = min(-(-count // pieces), longest)
    return (range(first, min(first + length, count)) for first in range(0, count, length))


def random_games(
    game: Game, seed: int, threads: int | None, numbers: range
) -> tuple[int, tuple[int, int, int, list[int], list[int]]]:
    return len(numbers), _native.playouts(game._native, seed, numbers.start, numbers.stop, threads)


def series(game: Game, agents: Sequence[AgentLike], seed: int, threads: int | None, numbers: range) -> list[Ending]:
    """Plays some games of a series in which the agents take the seats in turn, and move on by one after each game."""
    games = [(n, [(seat - n) % len(agents) for seat in range(game.num_players)]) for n in numbers]
    specs = [agent for agent in agents if isinstance(agent, str)]
    if len(specs) < len(agents):
        return [_with_functions(game, agents, seed, number, seats) for number, seats in games]
    endings = _native.play_games(game._native, specs, seed, games, threads)
    return [Ending(seats, *ending) for (_, seats), ending in zip(games, endings, strict=True)]


def _with_functions(game: Game, agents: Sequence[AgentLike], seed: int, number: int, seats: list[int]) -> Ending:
    state, moves = game.new_state(seed, number=number), 0
    table = [Seat(game, agents[agent], seed, number, seat) for seat, agent in enumerate(seats)]
    while (player := state.player) is not None:
        state._take(table[player].choose(state))
        moves += 1
    for seat in table:
        seat.finish(state)
    outcome = state._position.outcome()
    assert outcome is not None
    return Ending(seats, outcome[0], outcome[1], state.scores, moves, None)
