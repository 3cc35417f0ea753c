# A study: its data sets, the part that each plays, and any setting that departs from the default.
# Paths are relative to the folder that gazeact runs in.
datasets:
  my_study:
    layout: table  # clips.csv, and optionally fixations.csv and boxes.csv
    root: data
    # gaze: boxes  # with no recordings: points drawn inside the boxes of boxes.csv
    sigma: 20  # blur of the gaze map, in pixels of the clip: about one degree
use:
  actions: my_study  # tables 6 to 9
  video_saliency: my_study  # table 4; trains the saliency networks

# The defaults follow. To change one, uncomment it and the headings above it.
