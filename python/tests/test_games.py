"""Loading, playing, copying and pickling."""

import copy
import pickle
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import COMMAND, FAILING, on_four_cells, random_play

import ludii_rs


def test_labels_moves_and_actions_all_play() -> None:
    state = ludii_rs.load("tic-tac-toe").new_state()
    state.apply("a1")
    state.apply(3)
    state.apply(state.legal_moves()[0])
    assert state.move_of(4) == ludii_rs.Move("b2", "4", "4")
    assert (state.player, state.ranks, state.returns) == (1, None, [0, 0])
    state.apply("b2")
    state.apply("c1")
    assert (state.is_over, state.player, state.winners, state.returns) == (True, None, [0], [1, -1])
    assert state.legal_moves() == []


def test_options_are_a_mapping_or_paths() -> None:
    game = ludii_rs.load("ludo", {"Players": 2})
    assert (game.num_players, game.options["Players"], game.option_items["Players"]) == (2, "2", ["2", "3", "4"])
    assert game == ludii_rs.load("ludo", ["Players/2"]) != ludii_rs.load("ludo")
    with pytest.raises(ludii_rs.DescriptionError, match="Players/9"):
        ludii_rs.load("ludo", {"Players": 9})


def test_a_faulty_description_carries_its_diagnostics() -> None:
    with pytest.raises(ludii_rs.DescriptionError) as raised:
        ludii_rs.compile(on_four_cells("(move Add (to (sites Emty)))"), name="mine.lud")
    for error in raised.value, pickle.loads(pickle.dumps(raised.value)):
        assert [(each.severity, each.file, each.line) for each in error.diagnostics] == [("error", "mine.lud", 2)]
        assert "Emty" in str(error)
        assert "Empty" in error.report


def test_a_missing_game_is_named() -> None:
    with pytest.raises(FileNotFoundError, match="did you mean `ludo`"):
        ludii_rs.load("ludi")
    with pytest.raises(FileNotFoundError, match="nowhere"):
        ludii_rs.load("nowhere/game.lud")


@pytest.mark.parametrize("move", ["a1", "z9", 0, -1, 10**30, ludii_rs.Move("a1")])
def test_an_illegal_move_changes_nothing(move: str | int) -> None:
    state = ludii_rs.load("tic-tac-toe").new_state(1)
    state.apply("a1")
    before = pickle.dumps(state)
    with pytest.raises(ludii_rs.IllegalMoveError, match="is not legal: player 1 has"):
        state.apply(move)
    assert pickle.dumps(state) == before


def test_a_rule_that_fails_changes_nothing() -> None:
    state = ludii_rs.compile(FAILING).new_state()
    state.apply(0)
    with pytest.raises(ludii_rs.RuleError, match="zero") as raised:
        state.apply(1)
    assert raised.value.diagnostics[0].line == 3
    assert (state.moves_made, state.legal_actions()) == (1, [1, 2, 3])


def future(state: ludii_rs.State) -> list[int]:
    keys = [state.key]
    while not state.is_over and len(keys) < 30:
        state.apply(state.legal_moves()[0])
        keys.append(state.key)
    return keys


@pytest.mark.parametrize("name", ["ludo", "briscola"])
def test_copies_and_pickles_have_the_same_future(name: str) -> None:
    *_, played = random_play(ludii_rs.load(name), 1, 10)
    for state in played, played.copy(seed=2), played.sample(0, seed=3):
        clones = [state.copy(), copy.copy(state), copy.deepcopy(state), pickle.loads(pickle.dumps(state))]
        expected = future(state.copy())
        assert [future(clone) for clone in clones] == [expected] * 4
    assert future(played.copy(seed=2)) != future(played)


def test_a_pickle_needs_no_files(tmp_path: Path) -> None:
    (tmp_path / "own.def").write_text('(define "Drop" (move Add (to (sites Empty))))')
    (tmp_path / "game.lud").write_text(on_four_cells('"Drop"'), encoding="utf-16")
    pickled = pickle.dumps(ludii_rs.load(tmp_path / "game.lud", defs=tmp_path).new_state())
    for file in tmp_path.iterdir():
        file.unlink()
    assert pickle.loads(pickled).legal_actions() == [0, 1, 2, 3]


def test_the_first_format_of_pickles_still_loads() -> None:
    state = pickle.loads((Path(__file__).parent / "samples/state-v1.pickle").read_bytes())
    assert (state.game.name, state.legal_actions()) == ("Small", [0, 2])


@pytest.mark.parametrize(
    ("name", "moves", "scores"), [("fair", 12, [42, 23]), ("briscola", 40, [74, 46]), ("backgammon", 220, [0, 0])]
)
def test_pickles_of_version_1_end_as_they_were_played(name: str, moves: int, scores: list[int]) -> None:
    state = pickle.loads((Path(__file__).parent / f"samples/{name}-v1.pickle").read_bytes())
    for each in state, pickle.loads(pickle.dumps(state)):
        assert (each.moves_made, each.ranks, each.scores) == (moves, [1, 2], scores)


def test_a_pickle_of_version_1_keeps_the_cards_that_were_taken_blindly() -> None:
    state = pickle.loads((Path(__file__).parent / "samples/thieves-v1.pickle").read_bytes())
    assert (state.moves_made, state.scores) == (18, [2795, 899])
    state.apply("draw 2 cards from P2's hand")
    assert pickle.loads(pickle.dumps(state)).key == state.key


def test_a_pickle_of_version_2_ends_as_it_was_played() -> None:
    state = pickle.loads((Path(__file__).parent / "samples/fair-v2.pickle").read_bytes())
    assert (state.moves_made, state.scores) == (12, [42, 23])


def test_a_pickle_holds_its_definitions_and_names_moves_by_what_they_do() -> None:
    first, second = (f"(move Select (from 0) (then (addScore Mover {prize})))" for prize in (1, 5))
    state = ludii_rs.compile(on_four_cells(f'(if ("SameTurn") (move Pass) (or {first} {second}))')).new_state()
    state.apply(state.legal_moves()[0])
    pickled = pickle.dumps(state)
    assert b'(define "SameTurn"' in pickled
    reordered = pickled.replace(f"{first} {second}".encode(), f"{second} {first}".encode())
    assert reordered != pickled
    assert pickle.loads(reordered).scores == [1, 0]


def test_a_player_is_shown_no_other_hand() -> None:
    state = ludii_rs.load("briscola").new_state(1)
    own = [move.label.removeprefix("play ") for move in state.legal_moves()]
    assert all(card in str(state.observation(0)) and card in str(state.events(0)) for card in own)
    assert "P1's hand: Jack Cups, 6 Coins, King Batons\nP2's hand: ?, ?, ?" in str(state)
    assert not any(card in f"{state.observation(1)}{state.observation('spectator')}{state.events(1)}" for card in own)


def test_a_state_draws_itself() -> None:
    state = ludii_rs.load("ludo").new_state(1)
    assert ElementTree.fromstring(state._repr_svg_()).tag == "{http://www.w3.org/2000/svg}svg"
    assert state.png(size=32).startswith(b"\x89PNG")


def test_seats_follow_a_swap() -> None:
    game = ludii_rs.compile(on_four_cells("(move Add (to (sites Empty)))", meta="(meta (swap))"))
    state = game.new_state()
    state.apply(0)
    state.apply(game.action_sections["swap"].start)
    assert state.player == 0
    assert [game.tensor_sections["pieces"].of(state.tensor(seat))[0].sum() for seat in (0, 1)] == [0, 1]


def test_the_command_comes_with_the_package() -> None:
    assert "briscola" in subprocess.run([COMMAND, "list"], capture_output=True, text=True, check=True).stdout
    failed = subprocess.run([COMMAND, "bench", "ludi"], capture_output=True, text=True, check=False)
    assert (failed.returncode, "did you mean `ludo`" in failed.stderr) == (1, True)
