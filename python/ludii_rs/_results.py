"""What playouts, matches and tournaments give. Counts are whole numbers, so equal runs give equal results."""

from dataclasses import dataclass

from ludii_rs import _native


@dataclass(frozen=True)
class _Counts:
    game: str
    seed: int
    games: int
    #: The moves of all the games together.
    moves: int
    #: The games in which each had rank 1, alone or not.
    wins: tuple[int, ...]
    draws: int
    #: The sum of each one's final scores.
    scores: tuple[int, ...]

    @property
    def win_rates(self) -> list[float]:
        return [wins / self.games for wins in self.wins]

    @property
    def win_intervals(self) -> list[tuple[float, float]]:
        """The 95% Wilson interval of each win rate."""
        return [_native.interval(wins, self.games) for wins in self.wins]

    @property
    def mean_scores(self) -> list[float]:
        return [score / self.games for score in self.scores]

    @property
    def mean_moves(self) -> float:
        return self.moves / self.games


@dataclass(frozen=True)
class PlayoutResult(_Counts):
    """Random games. Figures are by side, as `ludii-rs bench` gives them, and a draw is any game without a winner."""

    #: The games that a limit on their length ended.
    cut_off: int


@dataclass(frozen=True)
class MatchResult(_Counts):
    """A series of games. Figures are by agent, and a game that all lost or that was forfeited is no draw."""

    #: One for each player: the last that was given fills the seats that were left.
    agents: tuple[str, ...]
    #: For each agent, its wins in each seat.
    wins_by_seat: tuple[tuple[int, ...], ...]
    #: The agent and the reason, for each game that an external program lost by misbehaving.
    forfeits: tuple[tuple[int, str], ...]


@dataclass(frozen=True)
class Pairing:
    """One agent's results against another in one game."""

    game: str
    agent: str
    opponent: str
    wins: int
    draws: int
    losses: int
    #: The agent and the reason, for each game that an external program lost by misbehaving.
    forfeits: tuple[tuple[str, str], ...]

    @property
    def p_value(self) -> float:
        """The chance of so uneven a result between equals, by the exact sign test."""
        return _native.p_value(self.wins, self.wins + self.losses)


@dataclass(frozen=True)
class Rating:
    """An agent's Elo rating, of which the mean is 0, and about half the width of its 95% interval."""

    agent: str
    elo: float
    margin: float


@dataclass(frozen=True)
class TournamentResult:
    """Every pairing in every game, and a rating for each agent in the order in which they were given."""

    seed: int
    pairings: tuple[Pairing, ...]
    ratings: tuple[Rating, ...]
