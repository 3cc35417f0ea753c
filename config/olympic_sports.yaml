# Transfer to Olympic Sports. Lay over ucf_sports.yaml, which supplies saliency. See docs/data.md.
datasets:
  olympic_sports: {layout: olympic_sports, root: data/olympic_sports}
use:
  transfer: olympic_sports
