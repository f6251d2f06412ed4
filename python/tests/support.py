"""Games and steps that several tests use."""

import json
import random
import subprocess
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import ludii_rs

ROOT = Path(__file__).resolve().parents[2]
COMMAND = Path(sysconfig.get_path("scripts")) / "ludii-rs"
#: Ludii's library cannot be redistributed, so its games are tested only where it lies beside the checkout.
SHARED = ROOT.parent / "shared"


def classics() -> list[Path]:
    listing = SHARED / "parity/lists/first.txt"
    names = listing.read_text().splitlines() if listing.exists() else []
    return [SHARED / f"ludii/lud/{name}.lud" for name in names]


def on_four_cells(play: str, end: str = "(if (is Full) (result Mover Win))", mode: str = "", meta: str = "") -> str:
    equipment = '(equipment {(board (square 2)) (piece "Disc" Each)})'
    return f'(game "Small" (players 2) {mode} {equipment}\n(rules {meta} (play {play})\n(end {end})))'


#: Divides by zero at the second move.
FAILING = on_four_cells("(move Add (to (sites Empty)))", "(if (= 9 (/ 1 (- (count Moves) 2))) (result Mover Win))")
#: The first player wins if both choose the same cell.
MATCHING = on_four_cells(
    "(move Add (to (sites Empty)))",
    "{(if (= 3 (count Sites in:(sites Empty))) (result P1 Win)) (if True (result P2 Win))}",
    mode="(mode Simultaneous)",
)


def random_play(game: ludii_rs.Game, seed: int, moves: int) -> Iterator[ludii_rs.State]:
    """The one state of a random game, before each of its first moves."""
    state, generator = game.new_state(seed), random.Random(seed)
    while not state.is_over and moves > 0:
        yield state
        state.apply(generator.choice(state.legal_moves()))
        moves -= 1


def command(*arguments: object) -> Any:
    """What the command that came with the package prints for `--json`."""
    done = subprocess.run([COMMAND, *map(str, arguments), "--json"], capture_output=True, check=True)
    return json.loads(done.stdout)
