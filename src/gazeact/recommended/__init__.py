"""The recommended models: a pretrained backbone, saliency read from it, and recognition."""
