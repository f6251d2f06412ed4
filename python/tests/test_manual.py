"""Runs what the manual shows."""

import re
import runpy
from pathlib import Path

import pytest
from support import ROOT

import ludii_rs


@pytest.mark.parametrize("page", [ROOT / "docs/python.md", ROOT / "python/README.md"], ids=lambda page: page.name)
def test_the_code_in_a_page_runs(page: Path) -> None:
    """A block that is marked `python norun` starts a cluster, which has tests of its own."""
    blocks = re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)
    assert blocks
    exec("\n".join(blocks), {})  # noqa: S102


def test_the_training_example_learns_to_beat_random_play() -> None:
    pytest.importorskip("sb3_contrib")
    example, game = runpy.run_path(str(ROOT / "examples/train_connect_four.py")), ludii_rs.load("connect-four")
    model = example["train"](game, "random", 50_000, 1)
    assert example["win_rate"](game, model, "random", 2) > 0.8
