"""A frozen vision transformer, from the files of a DINOv2 or a ViT checkpoint.

It equals `transformers`' model, but starts seconds sooner and attends a head at a time, which
keeps the scores in the processor's cache.
"""

import json
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from gazeact.config.networks import Precision
from gazeact.errors import InputError
from gazeact.networks.hardware import choose_device, choose_dtype
from gazeact.pretrained.hub import weight_files
from gazeact.pretrained.imagenet import IMAGENET, resize, standardise

# What each family calls a block's two norms and two dense layers.
PARTS = {
    "dinov2": ("norm1", "norm2", "mlp.fc1", "mlp.fc2"),
    "vit": ("layernorm_before", "layernorm_after", "intermediate.dense", "output.dense"),
}
STATISTICS = {"dinov2": IMAGENET, "vit": ((0.5,), (0.5,))}


class VisionTransformer:
    """`name` is a folder or a name on the model hub."""

    def __init__(self, name: Path | str, device: str = "auto", precision: Precision = "auto"):
        self.files = weight_files(str(name))
        self._device = choose_device(device)
        self._dtype = choose_dtype(precision, self._device)
        try:
            self._config = json.loads(self.files[0].read_bytes())
            family = self._config["model_type"]
            self._parts, stored = PARTS[family], load_file(self.files[1])
            self._weights = {
                key.removeprefix(f"{family}."): each.to(self._device, self._dtype)
                for key, each in stored.items()
            }
            self._positions = lru_cache(4)(self._resize_positions)
            self.features(np.zeros((1, 1, 3), np.uint8), 1, [1])
        except (KeyError, ValueError, RuntimeError, SafetensorError) as error:
            raise InputError(f"{name}: not a DINOv2 or ViT network ({error!r})") from error

    @torch.inference_mode()
    def features(
        self, image: np.ndarray, patches: int, depths: Sequence[float]
    ) -> tuple[np.ndarray, np.ndarray]:
        """A BGR image's (rows, columns, depths × width) patch features, and its class token.

        The image is resized to about `patches` patches. Each depth is a share of the blocks.
        """
        side, blocks = self._config["patch_size"], self._config["num_hidden_layers"]
        rows = round(np.clip((patches * image.shape[0] / image.shape[1]) ** 0.5, 1, patches))
        columns = round(patches / rows)
        resized = resize(image, (side * columns, side * rows))
        pixels = standardise([resized], self._device, STATISTICS[self._config["model_type"]])
        embedded = functional.conv2d(
            pixels.to(self._dtype), *self._pair("embeddings.patch_embeddings.projection"), side
        )
        tokens = torch.cat([self._weights["embeddings.cls_token"][0], embedded[0].flatten(1).T])
        states = [tokens.float() + self._positions(rows, columns)]
        for block in range(blocks):
            states.append(self._block(f"encoder.layer.{block}", states[-1]))
        last = self._norm("layernorm", states[-1])
        kept = [
            last
            if depth == 1
            else functional.layer_norm(states[round(depth * blocks)], last.shape[1:])
            for depth in depths
        ]
        grid = torch.cat([each[1:].half() for each in kept], dim=1).reshape(rows, columns, -1)
        return grid.cpu().numpy(), last[0].half().cpu().numpy()

    def _block(self, name: str, tokens: Tensor) -> Tensor:
        before, after, widen, narrow = (f"{name}.{part}" for part in self._parts)
        normed, heads = self._norm(before, tokens), self._config["num_attention_heads"]
        queries, keys, values = (
            self._dense(f"{name}.attention.attention.{part}", normed).chunk(heads, dim=1)
            for part in ("query", "key", "value")
        )
        attended = [
            (query * query.shape[1] ** -0.5 @ key.T).softmax(dim=1) @ value
            for query, key, value in zip(queries, keys, values, strict=True)
        ]
        change = self._dense(f"{name}.attention.output.dense", torch.cat(attended, dim=1))
        tokens = tokens + change * self._weights.get(f"{name}.layer_scale1.lambda1", 1)
        change = self._dense(narrow, functional.gelu(self._dense(widen, self._norm(after, tokens))))
        return tokens + change * self._weights.get(f"{name}.layer_scale2.lambda1", 1)

    def _resize_positions(self, rows: int, columns: int) -> Tensor:
        stored = self._weights["embeddings.position_embeddings"][0].float()
        side = round((len(stored) - 1) ** 0.5)
        square = stored[1:].T.reshape(1, -1, side, side)
        resized = functional.interpolate(square, (rows, columns), mode="bicubic")
        return torch.cat([stored[:1], resized[0].flatten(1).T])

    def _pair(self, name: str) -> tuple[Tensor, Tensor]:
        return self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]

    def _dense(self, name: str, tokens: Tensor) -> Tensor:
        return functional.linear(tokens, *self._pair(name))

    def _norm(self, name: str, tokens: Tensor) -> Tensor:
        size, epsilon = tokens.shape[1:], self._config["layer_norm_eps"]
        return functional.layer_norm(tokens.to(self._dtype), size, *self._pair(name), epsilon)
