import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of public scans, graph sets and sample files, which is not part of the project."""
    if not os.environ.get("GRACE_TEST_DATA"):
        pytest.skip("GRACE_TEST_DATA does not name the folder of sample data")
    return Path(os.environ["GRACE_TEST_DATA"]).resolve()
