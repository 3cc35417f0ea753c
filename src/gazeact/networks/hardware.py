"""Where a network runs, in which number format, and on how many cuboids at a time."""

import torch

from gazeact.config.networks import Precision
from gazeact.errors import InputError
from gazeact.parallel import reuse_freed_memory

_CPU_PIECE = 25  # few enough cuboids for their activations to stay in the cache
_GPU_PIECE = 1024


def prepare(
    net: torch.nn.Module, device: str, precision: Precision
) -> tuple[torch.device, torch.dtype]:
    """Move `net` to the named device. Returns that device, and the format to compute in."""
    reuse_freed_memory()
    place = choose_device(device)
    net.to(place)
    return place, choose_dtype(precision, place)


def choose_device(name: str) -> torch.device:
    """The named device, where "auto" is CUDA if present and otherwise the CPU."""
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    device = torch.device(name)
    if device.type == "cuda" and not torch.cuda.is_available():
        raise InputError(f"device: {name} was asked for, but PyTorch finds no CUDA device")
    return device


def choose_dtype(precision: Precision, device: torch.device) -> torch.dtype:
    """The named format, where "auto" is bfloat16 only if the device has it natively."""
    if precision != "auto":
        return {"float32": torch.float32, "bfloat16": torch.bfloat16}[precision]
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32


def pieces(count: int, device: torch.device) -> list[slice]:
    """Cut `count` cuboids into the runs that go through a network together."""
    size = _CPU_PIECE if device.type == "cpu" else _GPU_PIECE
    return [slice(start, start + size) for start in range(0, count, size)]
