"""A short run of the crash soak."""

from tests.benchmarks.soak import soak


def test_kills_at_random_moments_lose_nothing_and_rate_nothing_twice(tmp_path):
    faults, counts = soak(tmp_path, kills=6, entrants=12)
    assert faults == [] and counts["events over TLS"] > 100 and counts["tournaments"]
