"""Runs on Ray, which stays on the loopback address."""

import os
import signal
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest
import ray
from ray.cluster_utils import Cluster
from support import FAILING

import ludii_rs
from ludii_rs import distributed


def test_a_local_ray_gives_what_one_process_does() -> None:
    with distributed.connect():
        assert [node["NodeManagerAddress"] for node in ray.nodes()] == ["127.0.0.1"]  # type: ignore[no-untyped-call]
        assert distributed.playouts("briscola", 101, seed=1) == ludii_rs.playouts("briscola", 101, seed=1)
        agents = ["ismcts:iterations=20", "random"]
        assert distributed.match("leduc-poker", agents, 37, seed=2) == ludii_rs.match("leduc-poker", agents, 37, seed=2)
        with pytest.raises(ludii_rs.RuleError, match="zero") as raised:
            distributed.playouts(ludii_rs.compile(FAILING))
        assert raised.value.diagnostics[0].line == 3
    assert not ray.is_initialized()


@pytest.fixture
def cluster() -> Iterator[Any]:
    """Two nodes with one CPU each."""
    node: dict[str, Any] = {"num_cpus": 1, "node_ip_address": "127.0.0.1", "include_dashboard": False}
    node["object_store_memory"] = 10**8
    with distributed._on_loopback():
        cluster = Cluster(initialize_head=True, head_node_args=node)
        try:
            cluster.add_node(**node)
            yield cluster
        finally:
            cluster.shutdown()  # type: ignore[no-untyped-call]


def spy(notes: Path | None) -> Callable[[ludii_rs.Decision], ludii_rs.Move]:
    """Plays at random and notes its node. Once told to, it kills its own worker in the middle of a game."""

    def agent(decision: ludii_rs.Decision) -> ludii_rs.Move:
        if notes:
            (notes / f"node {ray.get_runtime_context().get_node_id()}").touch()
            try:
                (notes / "kill").rename(notes / "killed")
                os.kill(os.getpid(), signal.SIGKILL)
            except FileNotFoundError:
                pass
        return decision.random.choice(decision.legal_moves())

    return agent


def test_a_tournament_on_two_nodes_survives_a_killed_worker_and_a_lost_node(cluster: Any, tmp_path: Path) -> None:
    games, rivals = ["tic-tac-toe", "kuhn-poker", "connect-four"] * 6, ["random", "flat:iterations=10"]

    def sabotage(done: int, planned: int) -> None:
        if done == planned // 3:
            (tmp_path / "kill").touch()
        if done == planned * 2 // 3:
            cluster.remove_node(next(iter(cluster.worker_nodes)), allow_graceful=False)

    agents: list[Any] = [spy(tmp_path), *rivals]
    result = distributed.tournament(games, agents, 10, seed=3, address=cluster.address, progress=sabotage)
    assert (tmp_path / "killed").exists()
    assert (len(list(tmp_path.glob("node *"))), len(cluster.worker_nodes)) == (2, 0)
    assert result == ludii_rs.tournament(games, [spy(None), *rivals], 10, seed=3)
