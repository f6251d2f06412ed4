"""Agents, playouts, matches and tournaments."""

import signal
import threading
from collections.abc import Callable

import pytest
from support import FAILING, command

import ludii_rs


def test_playouts_agree_with_the_command() -> None:
    result, printed = ludii_rs.playouts("briscola", 300, seed=5), command("bench", "briscola", "--runs=300", "--seed=5")
    assert (result.moves, result.win_rates, result.mean_scores) == tuple(
        printed[key] for key in ("moves", "wins", "mean_scores")
    )
    assert result == ludii_rs.playouts("briscola", 300, seed=5, threads=1, progress=lambda done, planned: None)


def test_a_match_agrees_with_the_command() -> None:
    result = ludii_rs.match(ludii_rs.load("kuhn-poker", "Players/3"), ["ismcts:iterations=20", "random"], 30, seed=5)
    agents = "--agent=ismcts:iterations=20", "--agent=random"
    printed = command("match", "kuhn-poker", "--option=Players/3", *agents, "--games=30", "--seed=5")
    assert (list(result.agents), result.win_rates, result.mean_scores, result.mean_moves) == tuple(
        printed[key] for key in ("agents", "wins", "mean_scores", "mean_moves")
    )


def test_a_tournament_agrees_with_the_command() -> None:
    games, agents = ["tic-tac-toe", "leduc-poker"], ["random", "flat:iterations=10", "uct:iterations=20"]
    result = ludii_rs.tournament(games, agents, 6, seed=5)
    printed = command("tournament", *games, *(f"--agent={agent}" for agent in agents), "--games=6", "--seed=5")
    assert [(row.wins, row.draws, row.losses, row.p_value) for row in result.pairings] == [
        (row["wins"], row["draws"], row["losses"], row["p_value"]) for row in printed["rows"]
    ]
    assert [rating.elo for rating in result.ratings] == [rating["elo"] for rating in printed["ratings"]]


def first_move(decision: ludii_rs.Decision) -> ludii_rs.Move:
    return decision.legal_moves()[0]


def test_a_function_meets_the_same_dice_and_opponents_as_a_built_in_agent() -> None:
    """With one pawn every move is forced, so all agents play alike."""
    game = ludii_rs.load("ludo", {"Players": 2, "Pawns": 1})
    own, built_in = (ludii_rs.match(game, [agent, "random"], 6, seed=1) for agent in (first_move, "random"))
    assert (own.agents[0], own.moves, own.wins_by_seat) == ("first_move", built_in.moves, built_in.wins_by_seat)


def test_a_function_can_search_in_samples() -> None:
    def greedy(decision: ludii_rs.Decision) -> ludii_rs.Move:
        def worth(move: ludii_rs.Move) -> float:
            state = decision.sample()
            state.apply(move)
            return state.returns[decision.player] + decision.random.random() / 2

        return max(decision.legal_moves(), key=worth)

    result = ludii_rs.match("tic-tac-toe", [greedy, "random"], 100, seed=1)
    assert result.wins[0] > 1.5 * result.wins[1]
    assert result == ludii_rs.match("tic-tac-toe", [greedy, "random"], 100, seed=1)


def test_a_built_in_agent_takes_a_win() -> None:
    game = ludii_rs.load("tic-tac-toe")
    state = game.new_state()
    for label in "a1", "a2", "b1", "b2":
        state.apply(label)
    assert ludii_rs.Agent(game, "alphabeta", seed=1).choose(state).label == "c1"
    with pytest.raises(ValueError, match="another game"):
        ludii_rs.Agent(ludii_rs.load("ludo"), "random").choose(state)


def test_mistakes_end_a_run_with_their_cause() -> None:
    with pytest.raises(ludii_rs.AgentError, match="Did you mean `uct`"):
        ludii_rs.match("ludo", ["utc"])
    with pytest.raises(ludii_rs.AgentError, match="from 1 to 2 agents"):
        ludii_rs.match("hex", ["random"] * 3)
    with pytest.raises(ludii_rs.IllegalMoveError, match="'resign' is not legal"):
        ludii_rs.match("ludo", [lambda decision: "resign"])
    with pytest.raises(ZeroDivisionError):
        ludii_rs.match("ludo", [lambda decision: 1 // 0])
    with pytest.raises(ludii_rs.RuleError, match="zero"):
        ludii_rs.playouts(ludii_rs.compile(FAILING))
    with pytest.raises(ValueError, match="games must be from 1"):
        ludii_rs.playouts("ludo", 0)


ENDLESS = "uct:seconds=86400"


@pytest.mark.parametrize(
    "call",
    [
        lambda game: ludii_rs.playouts(game, 10**15),
        lambda game: ludii_rs.match(game, [ENDLESS]),
        lambda game: ludii_rs.tournament(game, [ENDLESS, first_move]),
        lambda game: ludii_rs.Agent(game, ENDLESS).choose(game.new_state()),
    ],
)
def test_long_calls_let_other_threads_run_and_answer_ctrl_c(call: Callable[[ludii_rs.Game], object]) -> None:
    game = ludii_rs.load("hex")
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
            call(game)
    finally:
        signal.signal(signal.SIGINT, previous)
