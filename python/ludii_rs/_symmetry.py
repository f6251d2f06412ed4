"""The rotations and reflections of a board, and those of them that the rules respect."""

import math
import random
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ludii_rs._errors import RuleError

if TYPE_CHECKING:
    from ludii_rs._game import Game, Section

#: A symmetry is tried in random games until they have had this many moves.
TRIED_MOVES = 600
#: Two places are the same if they are nearer than this share of the board's radius.
TOLERANCE = 1e-4
#: These sections have an axis of sites for where a move begins, and another for where it ends.
PAIRED = ("move", "select")
#: These have their sites on the last axis.
SITED = (
    *("add", "remove", "select", "promote", "rotate", "place", "pick site", "draw"),
    *("pieces", "stacks", "unseen", "unseen owners", "states", "values", "rotations", "last move", "last round"),
    "legal sites",
)


class Symmetry(NamedTuple):
    """Indices that turn arrays: `observations[..., symmetry.tensor]` and `policies[..., symmetry.actions]` belong together.

    The turned position has on each site what the original has on the site that `sites` gives for it.
    """

    sites: NDArray[np.int64]
    actions: NDArray[np.int64]
    tensor: NDArray[np.int64]


def of_board(centres: NDArray[np.float64], pairs: NDArray[np.int64]) -> NDArray[np.int64]:
    """The permutations of the sites that turn or mirror the board on to itself, the identity first."""
    count = len(centres)
    found = [np.arange(count)]
    links = np.unique(pairs[:, 0] * count + pairs[:, 1])
    for turned in _turned(centres) if count else ():
        is_new = not any(np.array_equal(turned, known) for known in found)
        if is_new and np.array_equal(np.unique(turned[pairs[:, 0]] * count + turned[pairs[:, 1]]), links):
            found.append(turned)
    return np.stack(found)


def _turned(centres: NDArray[np.float64]) -> Iterator[NDArray[np.int64]]:
    """Takes the outermost site to each that is as far out, and gives the maps that leave every site on another."""
    points = centres[:, 0] + 1j * centres[:, 1]
    points -= points.mean()
    outermost = points[np.abs(points).argmax()]
    reach = TOLERANCE * abs(outermost)
    for target in points[np.abs(np.abs(points) - abs(outermost)) < reach]:
        for moved in (points * target / outermost, points.conj() * target / outermost.conjugate()):
            gaps = (
                np.abs(points - point) + np.abs(centres[:, 2] - z)
                for point, z in zip(moved, centres[:, 2], strict=True)
            )
            nearest = [int(gap.argmin()) if gap.min() < reach else -1 for gap in gaps]
            if len(set(nearest) - {-1}) == len(points):
                yield np.array(nearest)


def of_game(game: "Game") -> list[Symmetry]:
    """The board's symmetries under which random games, and their turned twins, go alike."""
    found: list[Symmetry] = []
    for sites in game.board_symmetries:
        everywhere = np.concatenate([sites, np.arange(len(sites), game._native.sites()[0])])
        actions = _indices(game.num_actions, game.action_sections, sites, everywhere)
        tensor = _indices(game.tensor_size, game.tensor_sections, sites, everywhere)
        if legal := game.tensor_sections.get("legal"):
            legal.of(tensor)[:] = legal.start + actions
        if lists := game.tensor_sections.get("lists"):
            lists.of(tensor)[:, :-1] = lists.of(tensor)[:, everywhere]
        symmetry = Symmetry(sites, actions, tensor)
        if not found or _holds(game, symmetry):
            found.append(symmetry)
    return found


def _indices(size: int, sections: "dict[str, Section]", *orders: NDArray[np.int64]) -> NDArray[np.int64]:
    """`orders` are those of the board's sites and of all sites."""
    indices = np.arange(size)
    for name, (start, shape) in sections.items():
        order, run = orders[name not in ("pieces", "stacks")], indices[start : start + math.prod(shape)]
        if name in PAIRED and len(run) == len(order) ** 2:
            run[:] = run.reshape(len(order), -1)[np.ix_(order, order)].ravel()
        elif name in SITED and len(order):
            run[:] = run.reshape(-1, len(order))[:, order].ravel()
    return indices


def _holds(game: "Game", symmetry: Symmetry) -> bool:
    generator, inverse = random.Random(0), np.argsort(symmetry.actions)
    state, twin = game.new_state(0), game.new_state(0)
    try:
        for seed in range(TRIED_MOVES):
            is_alike = np.array_equal(state.tensor()[symmetry.tensor], twin.tensor())
            if not (is_alike and np.array_equal(state.action_mask()[symmetry.actions], twin.action_mask())):
                return False
            if state.returns != twin.returns:
                return False
            if state.is_over:
                state, twin = game.new_state(seed), game.new_state(seed)
            else:
                action = generator.choice(state.legal_actions())
                state.apply(action)
                twin.apply(int(inverse[action]))
    except RuleError:
        return False
    return True
