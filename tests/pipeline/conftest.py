import os
import shutil

import pytest
from filelock import FileLock
from pipeline.tiny import Folder


@pytest.fixture(scope="session")
def built_once(tmp_path_factory):
    """The tiny study with every target built, shared by all test processes."""
    base = tmp_path_factory.getbasetemp()
    path = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "built"
    with FileLock(f"{path}.lock"):
        if not path.exists():
            Folder.new(path).run()
    return path


@pytest.fixture
def built(built_once, tmp_path):
    """A copy of the built study that a test may change."""
    return Folder(shutil.copytree(built_once, tmp_path / "moved study"))


@pytest.fixture
def fresh(tmp_path):
    return Folder.new(tmp_path)
