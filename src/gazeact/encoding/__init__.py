"""From local descriptors to the class of a clip: masks, codebooks and kernels."""
