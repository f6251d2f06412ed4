"""PUCT, self-play and symmetries."""

import runpy

import numpy as np
import pytest
from support import FAILING, ROOT

import ludii_rs


def uniform(observations, masks):
    return masks, np.zeros(len(masks))


def after(game, *labels):
    state = game.new_state(1)
    for label in labels:
        state.apply(label)
    return state


def test_a_search_wins_and_blocks() -> None:
    game = ludii_rs.load("tic-tac-toe")
    winning, blocking = after(game, "a1", "b1", "a2", "b2"), after(game, "a1", "b1", "a2")
    found = ludii_rs.Puct(game, uniform, 300).search([winning, blocking], seed=1)
    assert found.visits.sum(axis=1).tolist() == [300, 300]
    assert found.visits.argmax(axis=1).tolist() == [winning.action_of("a3"), blocking.action_of("a3")]
    assert found.action_values[0, winning.action_of("a3")] == 1
    assert found.values[0] > 0.8


def test_priors_and_values_steer_a_search() -> None:
    game = ludii_rs.load("connect-four")
    state, own = game.new_state(), game.tensor_sections["pieces"]

    def likes_the_corner(observations, masks):
        return masks, own.of(observations)[:, 0, 0, 6] - own.of(observations)[:, 1, 0, 6]

    def prefers_the_first(observations, masks):
        return masks * 0.01 ** np.arange(masks.shape[1]), np.zeros(len(masks))

    assert ludii_rs.Puct(game, likes_the_corner).search([state]).visits.argmax() == state.action_of("g1")
    assert ludii_rs.Puct(game, prefers_the_first).search([state]).visits.argmax() == state.action_of("a1")


@pytest.mark.parametrize("name", ["connect-four", "briscola", "pig", "goofspiel"])
def test_self_play_gives_the_games_that_were_played(name: str) -> None:
    game = ludii_rs.load(name)
    played, again = (ludii_rs.Puct(game, uniform, 3, noise=0.25, threads=n).self_play(3, seed=4) for n in (1, 2))
    assert all(np.array_equal(one, other) for one, other in zip(played, again, strict=True))
    assert np.allclose(played.policies.sum(axis=1), 1) and not played.policies[~played.masks].any()
    state, rows = game.new_state(4, number=2), np.flatnonzero(played.games == 2)
    for row in rows:
        assert state.player == played.players[row] and np.array_equal(state.tensor(), played.observations[row])
        state.apply(played.actions[row])
    assert state.is_over
    assert played.returns[rows, 0].tolist() == [state.returns[player] for player in played.players[rows]]


def test_a_search_does_not_depend_on_hidden_cards() -> None:
    game = ludii_rs.load("kuhn-poker")
    deals = {state.key: state for state in map(game.new_state, range(40))}.values()
    twins = [state for state in deals if state.information_key(0) == next(iter(deals)).information_key(0)]
    first, second = (ludii_rs.Puct(game, uniform, 50).search([state], seed=1) for state in twins)
    assert np.array_equal(first.action_values, second.action_values)


def test_faults_are_named() -> None:
    game = ludii_rs.load("tic-tac-toe")
    for evaluate, message in [
        (lambda observations, masks: (masks[:, 1:], np.zeros(len(masks))), "priors of shape"),
        (lambda observations, masks: (masks - 2.0, np.zeros(len(masks))), "no logits"),
        (lambda observations, masks: (masks, np.full(len(masks), np.nan)), "finite"),
    ]:
        with pytest.raises(ValueError, match=message):
            ludii_rs.Puct(game, evaluate).search([game.new_state()])
    for state in (ludii_rs.load("hex").new_state(), after(game, "a1", "b1", "a2", "b2", "a3")):
        with pytest.raises(ValueError, match="that is not over"):
            ludii_rs.Puct(game, uniform).search([state])
    with pytest.raises(ludii_rs.RuleError):
        ludii_rs.Puct(ludii_rs.compile(FAILING), uniform).self_play(1)
    assert ludii_rs.Puct(game, uniform).search([]).visits.shape == (0, game.num_actions)


@pytest.mark.parametrize(
    ("name", "of_board", "of_game"),
    [
        ("tic-tac-toe", 8, 8),
        ("connect-four", 4, 2),
        ("reversi", 8, 4),
        ("breakthrough", 8, 2),
        ("chess", 8, 1),
        ("briscola", 1, 1),
    ],
)
def test_the_rules_keep_some_of_the_symmetries_of_the_board(name: str, of_board: int, of_game: int) -> None:
    game = ludii_rs.load(name)
    assert (len(game.board_symmetries), len(game.symmetries)) == (of_board, of_game)


def test_a_symmetry_turns_tensors_and_actions_alike() -> None:
    game = ludii_rs.load("connect-four")
    state, twin, mirror = after(game, "a1", "b1", "a2"), after(game, "g1", "f1", "g2"), game.symmetries[1]
    assert np.array_equal(state.tensor()[mirror.tensor], twin.tensor())
    assert np.array_equal(state.action_mask()[mirror.actions], twin.action_mask())
    assert np.bincount(ludii_rs.load("tic-tac-toe").adjacency[:, 0]).tolist() == [3, 5, 3, 5, 8, 5, 3, 5, 3]


def test_the_example_learns_to_beat_random_play() -> None:
    example, game = runpy.run_path(str(ROOT / "examples/alphazero.py")), ludii_rs.load("tic-tac-toe")
    network = example["train"](game, np.linspace(1, 0, 10), 1, games=64)
    assert ludii_rs.match(game, [network.policy, "random"], games=200, seed=1).win_rates[0] > 0.7
