"""Saliency models behind one interface, and how they are scored against gaze."""
