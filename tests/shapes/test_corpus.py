"""Real servers' results become what stands beside them. `scripts/refresh-corpus` writes that again."""

import pytest

from tests.kit.corpus import SERVERS, snapshot, snapshot_file


@pytest.mark.parametrize("server", SERVERS)
def test_a_servers_results_become_their_snapshots(server):
    assert snapshot(server) == snapshot_file(server).read_text("utf-8")
