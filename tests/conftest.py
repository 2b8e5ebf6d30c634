import random

import pytest
from hypothesis import HealthCheck, settings

from fantan_server.table import shuffler as dealer

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def seeded_deals(monkeypatch):
    """Servers in this process deal from a seed. Calling the fixture starts again from one."""

    def reseed(seed=0):
        rng = random.Random(seed)
        monkeypatch.setattr(dealer, "new_secret", lambda: rng.randbytes(32).hex())

    reseed()
    return reseed
