# A study: its data sets, the part that each plays, and any setting that departs from the default.
# Paths are relative to the folder that gazeact runs in.
datasets:
  my_study:
    layout: table  # clips.csv, and optionally fixations.csv and boxes.csv
    root: data
    # gaze: boxes  # with no recordings: points drawn inside the boxes of boxes.csv
    # gaze: data/export.tsv  # an eye tracker's own table, described by `export`
    # export:
    #   columns: {clip: Media, subject: Participant, time: Timestamp, x: Gaze X, y: Gaze Y}
    #   time: ms  # s, ms, us or ns
    #   clock: first_row  # each subject's first row for a clip is its first frame
    #   coordinates: screen  # pixels (of the clip), normalised or screen
    #   screen: [1920, 1080]  # the clip was scaled to fit this, and centred
    sigma: 20  # blur of the gaze map, in pixels of the clip: about one degree
use:
  actions: my_study  # tables 6 to 9
  video_saliency: my_study  # table 4; trains the saliency networks

# The defaults follow. To change one, uncomment it and the headings above it.
