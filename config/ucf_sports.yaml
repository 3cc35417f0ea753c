# The thesis's study: UCF Sports with the Actions in the Eye recordings. See docs/data.md.
datasets:
  ucf_sports: {layout: ucf_sports, root: data/ucf_sports, gaze: data/gaze_ucfsa}
use:
  actions: ucf_sports
