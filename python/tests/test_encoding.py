"""Actions and tensors, on every game."""

from pathlib import Path

import numpy as np
import pytest
from support import classics, on_four_cells, random_play

import ludii_rs


@pytest.mark.parametrize("name", [*ludii_rs.games(), *classics()], ids=lambda name: Path(name).stem)
def test_distinct_moves_have_distinct_actions(name: str | Path) -> None:
    for state in random_play(ludii_rs.load(name), 1, 60):
        moves, actions = state.legal_moves(), state.legal_actions()
        assert len(moves) == len(actions)
        assert state.action_mask().nonzero()[0].tolist() == actions
        assert all(state.move_of(state.action_of(move)) == move for move in (moves[0], moves[-1]))


@pytest.mark.parametrize("name", [name for name in ludii_rs.games() if ludii_rs.load(name).hides_information])
def test_states_that_a_player_cannot_tell_apart_have_one_tensor(name: str) -> None:
    game, has_differed = ludii_rs.load(name), False
    for state in random_play(game, 2, 12):
        for seat in range(game.num_players):
            sample = state.sample(seat, seed=state.moves_made)
            has_differed |= sample.key != state.key
            assert np.array_equal(sample.tensor(seat), state.tensor(seat))
            assert seat != state.player or sample.legal_actions() == state.legal_actions()
    assert has_differed or name == "war"


def test_a_tensor_shows_the_own_hand_the_trump_and_only_the_size_of_the_others() -> None:
    game = ludii_rs.load("briscola")
    state, sections = game.new_state(1), game.tensor_sections
    held = sections["held"].of(state.tensor(0))
    assert held.sum(axis=1).tolist() == [3, 0, 0, 0, 1, 0]
    assert sections["unseen"].of(state.tensor(0)).tolist() == [[0, 0, 3, 0, 33, 0]]
    assert np.array_equal(game.action_sections["play"].of(state.action_mask())[1:, 0], held[0])


def test_a_tensor_shows_the_roll_that_is_to_be_played() -> None:
    game = ludii_rs.load("ludo")
    for state in random_play(game, 1, 30):
        assert [game.tensor_sections["dice"].of(state.tensor())[0].argmax() + 1] == state.observation()["dice"]


def test_a_grid_has_rows_and_columns() -> None:
    game = ludii_rs.load("connect-four")
    state = game.new_state()
    state.apply("d1")
    assert (game.num_actions, game.tensor_size) == (43, 88)
    assert np.argwhere(game.tensor_sections["pieces"].of(state.tensor())).tolist() == [[1, 0, 3]]


def test_moves_that_look_alike_get_spare_actions() -> None:
    text = on_four_cells("(forEach Value min:1 max:50 (move Add (to (sites Empty) (apply (set Var (value))))))")
    assert len(ludii_rs.compile(text).new_state().legal_actions()) == 200
    with pytest.raises(ludii_rs.RuleError, match="needs at least 196 spare actions"):
        ludii_rs.compile(text, spare_actions=10).new_state().legal_actions()


def test_a_tensor_shows_the_last_round_of_a_simultaneous_game() -> None:
    game = ludii_rs.compile(on_four_cells("(move Select (from (sites Board)))", mode="(mode Simultaneous)"))
    state = game.new_state()
    for action in (1, 2, 3):
        state.apply(action)
    rounds = game.tensor_sections["last round"].of(state.tensor(1)).reshape(2, 2, 4)
    assert rounds[:, 1].argmax(axis=1).tolist() == [2, 1]


def test_a_tensor_shows_the_hints_of_a_puzzle() -> None:
    game = ludii_rs.compile(
        """(game "Sums" (players 1) (equipment {(board (square 2) (values Cell (range 1 4))) (hints {(hint {0 1} 3) (hint {1 3} 6)})})
            (rules (play (satisfy (all Different (sites Board)))) (end (if (is Solved) (result P1 Win)))))"""
    )
    assert game.tensor_sections["hints"].of(game.new_state().tensor())[:, 0].tolist() == [[4, 4, 0, 7], [0, 7, 0, 0]]


def test_a_boardless_game_has_no_action_for_each_pair_of_sites() -> None:
    game = ludii_rs.compile(
        """(game "Tiles" (players 2) (equipment {(boardless Square) (hand Shared) (piece "Disc" Shared)})
            (rules (start (place "Disc" (handSite Shared))) (play (move (from (handSite Shared)) (to (sites Playable)) copy:True))
                (end (if (= 9 (count Moves)) (result Mover Win)))))"""
    )
    assert list(game.action_sections) == ["place", "pass"] and game.num_actions < 2000
    assert all(len(state.legal_actions()) == len(state.legal_moves()) for state in random_play(game, 1, 9))
