"""Convolutional networks on video cuboids: the model, its training and dense maps."""
