# Saliency in still images on Kienzle's grey images, described in tables. See docs/data.md.
datasets:
  kienzle: {layout: table, root: data/kienzle, samplings: [fixations]}
use:
  image_saliency: [kienzle]
