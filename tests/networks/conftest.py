import pytest
import torch


@pytest.fixture(autouse=True)
def one_thread():
    """On a busy machine, PyTorch's threads spend small operations waiting for one another."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(before)
