"""The settings of table 8's rows on a pretrained network's features."""

from typing import Self

from pydantic import PositiveInt, model_validator

from gazeact.config.section import Section
from gazeact.config.thesis import LatentSvm

CELLS = 7  # across and down the last pooling map


class Transfer(Section):
    network: str = "timm/vgg16.tv_in1k"
    frames: PositiveInt = 5
    latent_svm: LatentSvm = LatentSvm(lambdas=(5,), box=(6, 6))

    @model_validator(mode="after")
    def _box_fits(self) -> Self:
        if max(self.latent_svm.largest) > CELLS:
            raise ValueError(f"latent_svm.box is larger than the {CELLS}×{CELLS} map")
        return self
