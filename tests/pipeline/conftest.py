import shutil

import pytest
from pipeline.tiny import Folder, build_once


@pytest.fixture(scope="session")
def built_once(tmp_path_factory):
    """The tiny study with every target built, shared by all test processes."""
    return build_once(tmp_path_factory, "built", lambda path: Folder.new(path).run())


@pytest.fixture
def built(built_once, tmp_path):
    """A copy of the built study that a test may change."""
    return Folder(shutil.copytree(built_once, tmp_path / "moved study"))


@pytest.fixture
def fresh(tmp_path):
    return Folder.new(tmp_path)
