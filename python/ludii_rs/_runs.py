"""Playouts, matches and tournaments. For a seed they give what the commands `bench`, `match` and `tournament` do."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import combinations
from os import PathLike
from statistics import fmean

from ludii_rs import _native
from ludii_rs._agents import AgentLike, agent_name, check_agent
from ludii_rs._checks import seed_or_new, thread_count, whole
from ludii_rs._errors import AgentError
from ludii_rs._game import Game, GameLike, as_game
from ludii_rs._results import MatchResult, Pairing, PlayoutResult, Rating, TournamentResult
from ludii_rs._tasks import Ending, Executor, Here, Progress, cut, random_games, series

MOST_PLAYOUTS_IN_A_TASK = 10_000_000
MOST_GAMES_IN_A_TASK = 4096
PROGRESS_REPORTS = 20


def playouts(
    game: GameLike,
    games: int = 1000,
    *,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> PlayoutResult:
    """Plays games with uniformly random moves, on `threads` threads or one for each core.

    `progress` is called now and then with the games that are done and those that are planned.
    """
    return run_playouts(_here(threads, progress), game, games, seed, progress)


def match(
    game: GameLike,
    agents: Sequence[AgentLike],
    games: int = 100,
    *,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> MatchResult:
    """Plays games between agents, who move on by a seat after each. The last agent fills any seats that are left.

    Games with a Python function in them are played one at a time on the calling thread, and its exceptions end the run.
    """
    return run_match(_here(threads, progress), game, agents, games, seed, progress)


def tournament(
    game: GameLike | Iterable[GameLike],
    agents: Sequence[AgentLike],
    games: int = 20,
    *,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> TournamentResult:
    """Plays every pair of agents `games` times in a game or in each of several, and rates them.

    The two take alternate seats and change over after each game. The one whose seats did better on average wins it.
    """
    return run_tournament(_here(threads, progress), game, agents, games, seed, progress)


def run_playouts(
    on: Executor, game: GameLike, games: int, seed: int | None, progress: Progress | None
) -> PlayoutResult:
    game, games, seed = as_game(game), whole("games", games, 1), seed_or_new(seed)
    done, totals, players = 0, [0] * (3 + 2 * game.num_players), game.num_players
    task = partial(random_games, game, seed, on.threads)
    with closing(on.run(lambda n: (partial(task, run) for run in cut(games, n, MOST_PLAYOUTS_IN_A_TASK)))) as results:
        for count, (moves, draws, cut_off, wins, scores) in results:
            totals = [total + more for total, more in zip(totals, (moves, draws, cut_off, *wins, *scores), strict=True)]
            done += count
            if progress:
                progress(done, games)
    moves, draws, cut_off, *rest = totals
    return PlayoutResult(game.name, seed, games, moves, tuple(rest[:players]), draws, tuple(rest[players:]), cut_off)


def run_match(
    on: Executor, game: GameLike, agents: Sequence[AgentLike], games: int, seed: int | None, progress: Progress | None
) -> MatchResult:
    game, games, seed = as_game(game), whole("games", games, 1), seed_or_new(seed)
    agents, players = _checked([game], agents), game.num_players
    if not 1 <= len(agents) <= players:
        raise AgentError(f"{game.name} takes from 1 to {players} agents, not {len(agents)}")
    agents += agents[-1:] * (players - len(agents))
    wins, scores, forfeits = [[0] * players for _ in agents], [0] * players, []
    done = draws = moves = 0
    task = partial(series, game, agents, seed, on.threads)
    with closing(on.run(lambda n: (partial(task, run) for run in cut(games, n, MOST_GAMES_IN_A_TASK)))) as results:
        for endings in results:
            for ending in endings:
                for seat, agent in enumerate(ending.seats):
                    wins[agent][seat] += ending.ranks[seat] == 1
                    scores[agent] += ending.scores[seat]
                if ending.forfeit:
                    forfeits.append((ending.seats[ending.forfeit[0]], ending.forfeit[1]))
                draws += 1 not in ending.ranks and any(ending.utilities) and not ending.forfeit
                moves += ending.moves
            done += len(endings)
            if progress:
                progress(done, games)
    names, by_seat = tuple(map(agent_name, agents)), tuple(map(tuple, wins))
    total = tuple(map(sum, wins))
    return MatchResult(game.name, seed, games, moves, total, draws, tuple(scores), names, by_seat, tuple(forfeits))


def run_tournament(
    on: Executor,
    game: GameLike | Iterable[GameLike],
    agents: Sequence[AgentLike],
    games: int,
    seed: int | None,
    progress: Progress | None,
) -> TournamentResult:
    loaded = [as_game(each) for each in ([game] if isinstance(game, Game | str | PathLike) else game)]
    agents, games, seed = _checked(loaded, agents), whole("games", games, 1), seed_or_new(seed)
    if len(agents) < 2 or not loaded:
        raise ValueError("a tournament needs a game and at least two agents")
    if solo := next((each for each in loaded if each.num_players < 2), None):
        raise ValueError(f"{solo.name} is for one player, so agents cannot meet in it")
    rows = [_Row(each, pair) for each in loaded for pair in combinations(range(len(agents)), 2)]

    def plan(pieces: int) -> Iterator[Callable[[], list[Ending]]]:
        for row in rows:
            for run in cut(games, -(-pieces // len(rows)), MOST_GAMES_IN_A_TASK):
                yield partial(series, row.game, [agents[agent] for agent in row.pair], seed, on.threads, run)

    done, names = 0, [agent_name(agent) for agent in agents]
    with closing(on.run(plan)) as results:
        for endings in results:
            rows[done // games].count(endings)
            done += len(endings)
            if progress:
                progress(done, games * len(rows))
    rated = _native.ratings(len(agents), [(*row.pair, row.wins, row.draws, row.losses) for row in rows])
    ratings = tuple(Rating(name, *rating) for name, rating in zip(names, rated, strict=True))
    return TournamentResult(seed, tuple(row.pairing(names) for row in rows), ratings)


class _Row:
    """Counts the games of one pair of agents in one game."""

    def __init__(self, game: Game, pair: tuple[int, int]) -> None:
        self.game, self.pair = game, pair
        self.wins = self.draws = self.losses = 0
        self.forfeits: list[tuple[int, str]] = []

    def count(self, endings: list[Ending]) -> None:
        for seats, _, utilities, _, _, forfeit in endings:
            own, other = (fmean(u for u, seated in zip(utilities, seats, strict=True) if seated == n) for n in (0, 1))
            if abs(own - other) < 1e-9:
                self.draws += 1
            elif own > other:
                self.wins += 1
            else:
                self.losses += 1
            if forfeit:
                self.forfeits.append((self.pair[seats[forfeit[0]]], forfeit[1]))

    def pairing(self, names: list[str]) -> Pairing:
        agent, opponent = (names[index] for index in self.pair)
        forfeits = tuple((names[index], reason) for index, reason in self.forfeits)
        return Pairing(self.game.name, agent, opponent, self.wins, self.draws, self.losses, forfeits)


def _here(threads: int | None, progress: Progress | None) -> Here:
    return Here(thread_count(threads), PROGRESS_REPORTS if progress else 1)


def _checked(games: list[Game], agents: Sequence[AgentLike]) -> list[AgentLike]:
    checked: list[AgentLike] = [agents] if isinstance(agents, str) or callable(agents) else list(agents)
    for game in games:
        for agent in checked:
            check_agent(game, agent)
    return checked
