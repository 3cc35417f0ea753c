# The papers' settings. A study lays a small file over them: --configfile study.yaml.
# "Open" marks what the thesis does not state; docs/methods.md says how each was chosen.

datasets: {}  # name: {layout, root, gaze, fps, ...}. With none, the demo is used
use:
  actions: null  # tables 6 to 9
  video_saliency: null  # table 4; trains the saliency networks. Default: the actions set
  transfer: null  # further rows of table 8, on a pretrained network's features
  pruning: null  # table 1
  image_saliency: []  # table 3

seed: 0
device: auto  # auto, cpu, cuda or cuda:N
precision: auto  # float32, bfloat16, or auto: bfloat16 where the device has it

video:
  height: 120  # the working scale, in pixels. Open

stand_in:
  points_per_frame: 10  # for gaze: boxes (in each box) and gaze: predicted

saliency:
  network: 3d_cuboids  # the one that gates votes and steers boxes
  view:  # what the networks see. Open
    colour: true
    normalisation: contrast  # none, or contrast: local contrast normalisation
    motion: true  # add the change since the last frame as a channel
  sampling:
    per_clip: 150  # at most this many fixations, and as many non-fixations. Open
    mirror: true  # train on mirror images too
  non_fixation_distance: 2  # cuboid widths from every fixation of the frame
  networks:  # table 2. Sizes are [width, height, frames]
    2d_patches:
      architecture:
        cuboid: [31, 31, 1]
        kernels: [[4, 4, 1], [2, 2, 1]]
        pools: [2, 3]
        filters: [25, 50]
        hidden: 10
      training: {batch_size: 200, learning_rate: 0.01, epochs: 20}
    2d_cuboids:
      architecture:
        cuboid: [21, 21, 10]
        kernels: [[4, 4, 10], [2, 2, 1]]
        pools: [2, 3]
        filters: [25, 50]
        hidden: 10
      training: {batch_size: 200, learning_rate: 0.01, epochs: 20}
    3d_cuboids:
      architecture:
        cuboid: [21, 21, 10]
        kernels: [[4, 4, 3], [2, 2, 3]]
        pools: [2, 2]
        filters: [25, 50]
        hidden: 50
      training: {batch_size: 200, learning_rate: 0.05, epochs: 30}

actions:
  network: network_0  # the one behind tables 6, 8 and 9
  view:  # as under saliency. Open
    colour: true
    normalisation: contrast
    motion: true
  sampling:
    per_clip: 300  # at most this many fixations. Open
    mirror: true  # turn off if left and right tell classes apart
  training: {batch_size: 200, learning_rate: 0.05, epochs: 30}  # table 5
  out_of_fold: false  # train the SVM on outputs of networks that have not seen the clip
  networks:  # table 7. What a network leaves out is as in table 5; `name: false` drops it
    network_0:
      cuboid: [21, 21, 10]
      kernels: [[4, 4, 3], [2, 2, 3]]
      pools: [2, 2]
      filters: [50, 100]
      hidden: 50
    network_1: {filters: [50, 50]}
    network_2: {filters: [25, 100]}
    network_3: {hidden: 25}
    network_4: {hidden: 100}
    network_5: {filters: [25, 50]}
    network_6: {filters: [50, 50], hidden: 25}
    network_7: {kernels: [[4, 4, 3]], pools: [2], filters: [50]}
    network_8: {kernels: [[4, 4, 3]], pools: [2], filters: [50], hidden: 25}
    network_9: {kernels: [[4, 4, 3]], pools: [2], filters: [10]}
    network_10: {kernels: [[8, 8, 5]], pools: [2], filters: [50]}

maps:
  stride: 4  # pixels between the points of a dense map
  grid: [20, 10, 5]  # points across, down and in time, for voting and the SVM

voting:
  threshold: 0.5  # the saliency that a cuboid needs to vote
  points_per_clip: 1000  # at most this many votes at gaze

latent_svm:
  lambdas: [0, 2.5, 5, 7.5, 10, 15, 17.5, 20]  # candidates for the weight of saliency
  cs: [0.01, 0.1, 1]  # candidates for C
  box: [9, 9]  # grid cells across and down. Open
  widths: []  # beyond the thesis: widths and heights to choose from, in place of the box's
  heights: []
  pooling: null  # [across, down] bins that are averaged in a box. Several sizes need it
  boxes: 1  # in each frame
  smoothness: 0  # the cost of moving a box, in units of saliency
  folds: 2  # of the training clips, for choosing λ and C
  iterations: 10  # at most this many alternations between weights and boxes
  solver: exact  # exact, or sgd: the thesis's algorithm 1

transfer:
  network: timm/vgg16.tv_in1k  # a VGG on the model hub, or a folder with its two files
  frames: 5  # of each clip
  latent_svm:  # as above, on the network's 7×7 map
    lambdas: [5]  # the thesis carries this over from UCF Sports
    cs: [0.01, 0.1, 1]
    box: [6, 6]  # Open
    widths: []
    heights: []
    pooling: null
    boxes: 1
    smoothness: 0
    folds: 2
    iterations: 10
    solver: exact

images:  # table 3
  height: 200  # the working scale, in pixels. Open
  samplings: [20/70, 1/70]  # top and bottom percent of the gaze map; or `fixations`
  sampling:
    per_clip: 10  # fixated patches of each image, and as many others
    mirror: true
  smoothing: 2  # blur of the maps, in multiples of the data set's sigma. Open
  tica:
    patch: 41
    colour: true  # Open
    lattice: 16  # filters along a side of the torus. Open
    neighbourhood: 5
    patches: 50000  # from random places
    iterations: 300  # at most, for each phase
  svm:
    cs: [0.001, 0.01, 0.1]  # candidates for C
    folds: 3  # of the training images, for choosing it
    alternations: 3  # between the pooling and the SVM
    steps: 100  # of each update of the pooling
  cnn:  # table 2
    view: {colour: true, normalisation: contrast, motion: false}  # Open
    architecture:
      cuboid: [31, 31, 1]
      kernels: [[4, 4, 1], [2, 2, 1]]
      pools: [2, 3]
      filters: [25, 50]
      hidden: 10
    training: {batch_size: 200, learning_rate: 0.01, epochs: 20}

recommended:  # our own models; see docs/recommended.md
  backbone:
    name: facebook/dinov2-small  # a DINOv2 or ViT on the model hub, or a folder with its two files
    depths: [0.5, 0.75]  # layers used beside the last, as shares of the depth
    patches: 448  # that a video frame is resized to
    image_patches: 768
    seconds: 0.5  # between key frames, in training and recognition
  readout:
    hidden: 64
    dropout: 0.25
    training: {epochs: 6, learning_rate: 0.002}
    start_from_images: true  # the video readout continues from the first image set's, if any
    continuing: {epochs: 2, learning_rate: 0.0005}
  fusion:  # candidates, chosen on training folds. Saliency-pooled appearance has a weight of 1
    gist: [0, 0.5, 1]
    motion: [0, 1, 3, 8]
    ridges: [0.1, 0.3, 1]
    folds: 5
    repeats: 4
  frames: 5  # key frames of a clip that the latent SVM sees
  latent_svm:  # as above, on a 24×16 grid of backbone features. Its boxes are also predict's
    lambdas: [1, 5, 20]
    cs: [0.1, 1]
    box: [9, 9]
    widths: [2, 3, 4, 5, 6, 8, 10, 13, 16, 20]
    heights: [3, 4, 5, 6, 8, 10, 12, 14, 16]
    pooling: [1, 2]
    boxes: 1
    smoothness: 0.1
    folds: 2
    iterations: 3
    solver: exact

saliency_scores:
  frames_per_clip: 50  # at most this many, evenly spaced
  smoothing: 1  # blur of the networks' maps, in multiples of the data set's sigma

intervals:
  resamples: 2000  # of the test clips, for the bootstrap
  confidence: 0.95

descriptors:
  trajectories:  # Dense Trajectories 1.2
    preset: exact  # exact, or fast. It fills in the next three where they are null
    shrink: null  # the first level is this many times smaller than the frame: 1, fast 2
    stride: null  # pixels between sampled points: 5, fast 3
    patch: null  # side of the window around a point: 32, fast 16
    length: 15  # steps in a track
    cells: 2  # across and down a window
    time_cells: 3
    scales: 8  # at most this many levels
    gap: 1  # frames between samplings of new points
  hoghof:
    scales: 6  # sides from 36 px, in steps of the root of 2
    durations: [11, 16]  # frames
  isa:  # its unsupervised training
    blocks: 200000
    blocks_per_clip: 1000  # at most
    iterations: 200  # at most, for each phase

encoding:
  words: 4000  # in the codebook of each channel
  isa_words: 3000
  gaussians: 64  # of each channel's Fisher encoder
  samples: 100000  # training descriptors that either is learnt from
  starts: 8  # of k-means
  c: 100  # of the kernel SVMs

pruning:
  descriptors: [trajectories, hoghof, isa]
  masks: [central, peripheral, analytical, random, empirical, offset_empirical, learned]
  coverages: [0.1, 0.3, 0.5, 0.7, 0.9]  # wanted shares of the descriptors
  encoder: words  # words, or fisher
  codebook: shared  # shared, or per_mask: one for each point, as in the paper, at far more cost
  weibull_shape: 20  # k of eq. 3, which the paper only calls high
  gaze_frames: 3  # blur of the empirical mask in time
  folds: 3  # of the training clips, for choosing a mask's best point
  average_precision: uninterpolated  # or eleven_point
  timed_clips: 3  # for the figure of mAP against CPU time

figures:
  clips: 6  # shown in each picture
