"""A small generated data set, written in the real layouts."""
