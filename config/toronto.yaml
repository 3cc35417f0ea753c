# Saliency in still images on the Toronto set. See docs/data.md.
datasets:
  toronto: {layout: toronto, root: data/toronto}
use:
  image_saliency: [toronto]
