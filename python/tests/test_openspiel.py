"""OpenSpiel's algorithms on our games, and our games beside OpenSpiel's own."""

import copy
import gc
import pickle
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import cfr, expected_game_score, exploitability, ismcts, mcts
from support import on_four_cells

import ludii_rs


def test_cfr_finds_the_value_of_kuhn_poker() -> None:
    game = ludii_rs.openspiel.load("kuhn-poker")
    solver = cfr.CFRPlusSolver(game)
    for _ in range(150):
        solver.evaluate_and_update_policy()
    policy = solver.average_policy()
    value = expected_game_score.policy_value(game.new_initial_state(), [policy] * 2)[0]
    assert value == pytest.approx(-1 / 18, abs=2e-4)
    assert exploitability.exploitability(game, policy) < 2e-3


def histories(state: Any) -> Iterator[Any]:
    yield state
    for action in state.legal_actions():
        yield from histories(state.child(action))


def census(game: Any) -> tuple[Counter[int], Counter[tuple[float, ...]]]:
    """How many information states each player has, and how many games end in each result."""
    known, endings = set(), Counter[tuple[float, ...]]()
    for state in histories(game.new_initial_state()):
        if state.is_terminal():
            endings[tuple(state.returns())] += 1
        elif not state.is_chance_node():
            known.add((state.current_player(), state.information_state_string()))
    return Counter(player for player, _ in known), endings


@pytest.mark.parametrize(("name", "count"), [("kuhn-poker", 12), ("leduc-poker", 936)])
def test_poker_has_the_information_states_and_endings_of_open_spiels(name: str, count: int) -> None:
    ours = census(ludii_rs.openspiel.load(name))
    assert ours == census(pyspiel.load_game(name.replace("-", "_")))
    assert ours[0].total() == count


def sequences(game: Any, depth: int) -> list[int]:
    """The number of move sequences of each length. Those that lead to one position are followed together."""
    layer, counts = [(game.new_initial_state(), 1)], []
    for left in reversed(range(depth)):
        counts.append(sum(ways * len(state.legal_actions()) for state, ways in layer))
        reached: dict[tuple[float, ...], tuple[Any, int]] = {}
        for state, ways in layer if left else ():
            for child in map(state.child, state.legal_actions()):
                if not child.is_terminal():
                    key = tuple(child.observation_tensor(0))
                    reached[key] = (child, ways + reached.get(key, (None, 0))[1])
        layer = list(reached.values())
    return counts


@pytest.mark.parametrize(("name", "depth", "last"), [("tic-tac-toe", 9, 127_872), ("connect-four", 8, 5_673_234)])
def test_board_games_have_the_move_sequences_of_open_spiels(name: str, depth: int, last: int) -> None:
    ours = sequences(ludii_rs.openspiel.load(name), depth)
    assert ours == sequences(pyspiel.load_game(name.replace("-", "_")), depth)
    assert ours[-1] == last


@pytest.mark.parametrize("name", ["tic-tac-toe", "leduc-poker", "briscola", "ludo,options=Players/2;Pawns/1"])
def test_open_spiels_own_checks_pass(name: str) -> None:
    assert ludii_rs.openspiel
    pyspiel.random_sim_test(pyspiel.load_game(f"ludii(game={name})"), num_sims=2, serialize=True, verbose=False)


def test_mcts_takes_a_win() -> None:
    game = pickle.loads(pickle.dumps(ludii_rs.openspiel.load("tic-tac-toe")))
    state, generator = game.new_initial_state(), np.random.RandomState(1)
    for action in 0, 3, 1, 4:
        state.apply_action(action)
    bot = mcts.MCTSBot(game, 2, 100, mcts.RandomRolloutEvaluator(1, generator), random_state=generator)
    assert state.action_to_string(bot.step(state)) == "c1"


@pytest.mark.parametrize("is_loaded", [False, True])
def test_copies_of_a_state_carry_their_game(tmp_path: Path, monkeypatch: pytest.MonkeyPatch, is_loaded: bool) -> None:
    monkeypatch.chdir(tmp_path)
    file = Path("hex.lud")
    file.write_text(on_four_cells("(move Add (to (sites Empty)) (then (addScore Mover 3)))"))
    rules = ludii_rs.load(file, rewards="score", spare_actions=7) if is_loaded else ludii_rs.load(file)
    state = ludii_rs.openspiel.load(rules if is_loaded else file).new_initial_state()
    state.apply_action(2)
    file.unlink()
    gc.collect()
    serialized = pyspiel.serialize_game_and_state(state.get_game(), state)
    clones = [state.clone(), copy.copy(state), copy.deepcopy(state), pickle.loads(pickle.dumps(state))]
    for clone in *clones, pyspiel.deserialize_game_and_state(serialized)[1]:
        assert (clone.history(), clone.legal_actions()) == ([2], [0, 1, 3])
        assert (clone.get_game().rules, clone.get_game().num_distinct_actions()) == (rules, rules.num_actions)
        for action in 0, 1, 3:
            clone.apply_action(action)
        assert clone.returns() == ([6, 6] if is_loaded else [-1, 1])
    assert state.history() == [2]


def test_a_pickle_of_version_1_ends_as_it_was_played() -> None:
    assert ludii_rs.openspiel
    state = pickle.loads((Path(__file__).parent / "samples/openspiel-v1.pickle").read_bytes())
    for each in state, pickle.loads(pickle.dumps(state)):
        assert (each.history(), each.is_terminal(), each.returns()) == ([1, 4, 1, 3, 4, 2, 0, 1, 3, 2], True, [0, 0])


def test_a_pickle_of_version_1_keeps_the_cards_that_were_taken_blindly(monkeypatch: pytest.MonkeyPatch) -> None:
    # OpenSpiel finds the game of such a pickle by the name of its file.
    monkeypatch.chdir(Path(__file__).parents[2] / "tests/cli/samples")
    state = pickle.loads((Path(__file__).parent / "samples/openspiel-thieves-v1.pickle").read_bytes())
    for each in state, pickle.loads(pickle.dumps(state)):
        assert each.is_terminal()
        assert "scores: [2384, 2146]" in each.observation_string(0)


@pytest.mark.parametrize(("name", "count"), [("kuhn-poker", 12), ("leduc-poker", 936)])
def test_information_tensors_tell_the_information_states_apart(name: str, count: int) -> None:
    game, tensors = ludii_rs.openspiel.load(name), {}
    waiting = [game.new_initial_state()]
    while waiting:
        state = waiting.pop()
        if state.current_player() >= 0:
            tensor = tuple(state.information_state_tensor())
            assert tensors.setdefault(state.information_state_string(), tensor) == tensor
        waiting += [state.child(action) for action in state.legal_actions()]
    assert len(tensors) == count
    assert len({tensor[:-2] for tensor in tensors.values()}) == count, "without the key"


def test_a_resampled_state_looks_the_same_and_ismcts_plays_on_it() -> None:
    game, sampler = ludii_rs.openspiel.load("leduc-poker"), pyspiel.UniformProbabilitySampler(1, 0.0, 1.0)
    state = game.new_initial_state()
    while state.is_chance_node() or state.current_player() == 0:
        state.apply_action(state.legal_actions()[-1])
    samples = [state.resample_from_infostate(1, sampler) for _ in range(60)]
    assert {each.information_state_string(1) for each in samples} == {state.information_state_string(1)}
    assert all(each.information_state_tensor(1) == state.information_state_tensor(1) for each in samples)
    assert len({each.information_state_string(0) for each in samples}) == 5
    with pytest.raises(TypeError, match="resampled"):
        pickle.dumps(samples[0])
    generator = np.random.RandomState(1)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, generator), 2.0, 50, random_state=generator)
    assert bot.step(state) in state.legal_actions()
