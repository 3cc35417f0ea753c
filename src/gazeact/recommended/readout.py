"""The small network that reads saliency from a key frame's features."""

from collections.abc import Mapping
from pathlib import Path
from typing import Self

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from gazeact.recommended.files import SALIENCY_MODEL, read_model
from gazeact.recommended.keys import UPSCALE, Key

MOTION_CHANNELS = 3
MOTION_GAIN = 5  # lets the weights of motion catch up in a few epochs of video


class Readout(nn.Module):
    """Patch features, their neighbours, the gist, motion and a centre prior give a density."""

    def __init__(self, features: int, width: int, hidden: int, dropout: float = 0) -> None:
        super().__init__()
        self.dropout = dropout
        self.patches = nn.Linear(features, hidden)
        self.gist = nn.Linear(width, hidden)
        self.place = nn.Linear(3, hidden)
        self.motion = nn.Conv2d(MOTION_CHANNELS, hidden, 3 * UPSCALE, UPSCALE, UPSCALE)
        self.near = nn.Conv2d(hidden, hidden, 3, padding=1)
        self.far = nn.Conv2d(hidden, hidden, 7, padding=3, groups=hidden)
        self.logits = nn.Conv2d(hidden, UPSCALE**2, 3, padding=1)
        self.prior = nn.Parameter(torch.tensor([-1.0, -1.0, 0.0]))
        for parameter in (*self.motion.parameters(), self.gist.weight):
            nn.init.zeros_(parameter)  # so that a readout from images starts blind to motion

    @classmethod
    def of(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        """The readout that gave these `arrays`."""
        hidden, features = arrays["patches.weight"].shape
        readout = cls(features, arrays["gist.weight"].shape[1], hidden)
        readout.load_state_dict({name: torch.tensor(each) for name, each in arrays.items()})
        return readout.eval()

    @classmethod
    def load(cls, path: Path) -> Self:
        """That of a saliency model's file."""
        with read_model(path, SALIENCY_MODEL) as (_, parts):
            return cls.of(parts["readout"])

    def arrays(self) -> dict[str, np.ndarray]:
        """The weights."""
        return {name: each.numpy() for name, each in self.state_dict().items()}

    def forward(self, key: Key, mirror: bool = False) -> Tensor:
        """The log probability of a fixation in each cell, of which a patch has UPSCALE²."""
        patches, token, motion = (torch.from_numpy(each).float() for each in key[1:])
        hidden = self.patches(patches) / 4 + self.gist(token) / 4
        if mirror:
            hidden, motion = hidden.flip(1), motion.flip(1)
        hidden = (hidden + self.place(_places(*hidden.shape[:2])))[None].permute(0, 3, 1, 2)
        moving = self.motion(MOTION_GAIN * motion[None].permute(0, 3, 1, 2))
        hidden = functional.gelu(hidden + moving)
        hidden = functional.dropout2d(hidden, self.dropout, self.training)
        hidden = hidden + functional.gelu(self.near(hidden))
        hidden = hidden + functional.gelu(self.far(hidden))
        logits = functional.pixel_shuffle(self.logits(hidden), UPSCALE)[0, 0]
        logits = logits + _places(*logits.shape) @ self.prior
        logits = logits.flatten().log_softmax(0).view_as(logits)
        return logits.flip(1) if mirror else logits

    @torch.no_grad()
    def density(self, key: Key) -> np.ndarray:
        """The probabilities, as the mean of the frame's and its mirror image's."""
        return ((self(key).exp() + self(key, mirror=True).exp()) / 2).numpy()


def _places(rows: int, columns: int) -> Tensor:
    """(rows, columns, 3): x², y² and y, from −1 at one edge to 1 at the other."""
    down, across = ((torch.arange(cells) + 0.5) * 2 / cells - 1 for cells in (rows, columns))
    y, x = torch.meshgrid(down, across, indexing="ij")
    return torch.stack([x**2, y**2, y], dim=2)
