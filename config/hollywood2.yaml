# Pruning descriptors by saliency on Hollywood2, at half size. See docs/data.md.
datasets:
  hollywood2: {layout: hollywood2, root: data/Hollywood2, gaze: data/gaze_hollywood2, shrink: 2}
use:
  pruning: hollywood2
