# Saliency in still images on MIT1003, at full size. See docs/data.md.
datasets:
  mit1003: {layout: mit1003, root: data/mit1003, sigma: 24}
use:
  image_saliency: [mit1003]
