import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=30, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def real_data():
    """The folder of real data sets, named by GAZEACT_DATA."""
    folder = os.environ.get("GAZEACT_DATA")
    if not folder:
        pytest.skip("GAZEACT_DATA is not set")
    return Path(folder)
