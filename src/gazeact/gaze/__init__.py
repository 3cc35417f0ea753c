"""Gaze and its stand-ins, as points in frames at the working scale."""
