"""Local descriptors of video: dense trajectories, HOGHOF and stacked ISA."""
