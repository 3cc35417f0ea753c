# Saliency in images: table 3, and figures 17 and 23.

images = settings.images
LEARNERS = {
    "tica": (images.tica.view, (images.tica.patch,) * 2 + (1,)),
    "cnn": (images.cnn.view, images.cnn.architecture.cuboid),
}
IMAGE_MODEL = f"(?:{'|'.join(IMAGE_METHODS)})-(?:20-70|1-70|fixations)"

sample_patches = plan.stage(
    "sample_patches",
    view=lambda w: LEARNERS[w.learner][0],
    cuboid=lambda w: LEARNERS[w.learner][1],
    sampling=images.sampling,
    sigma=lambda w: plan.dataset(w.dataset).sigma,
    seed=settings.seed,
)


rule sample_patches:
    """Cut fixated and unfixated patches out of the training images."""
    input:
        **sample_patches.reads(
            frames=plan.files(FRAMES, split="train"), points=plan.files(POINTS, split="train")
        ),
    output:
        PATCHES,
    log:
        "results/logs/sample_patches/{dataset}/{protocol}/{learner}.log",
    benchmark:
        "results/benchmarks/sample_patches/{dataset}/{protocol}/{learner}.tsv"
    wildcard_constraints:
        learner="|".join(LEARNERS),
    conda:
        ENVIRONMENT
    resources:
        **sample_patches.resources,
    params:
        job=sample_patches.job,
    shell:
        RUN


learn_tica = plan.stage("learn_tica", tica=images.tica, seed=settings.seed)


rule learn_tica:
    """Learn the filters, without gaze."""
    input:
        **learn_tica.reads(frames=plan.files(FRAMES, split="train")),
    output:
        BANKS,
    log:
        "results/logs/learn_tica/{dataset}.log",
    benchmark:
        "results/benchmarks/learn_tica/{dataset}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **learn_tica.resources,
    params:
        job=learn_tica.job,
    shell:
        RUN


fit_pooling = plan.stage("fit_pooling", tica=images.tica, svm=images.svm)


rule fit_pooling:
    """Fit the SVM on fixed pooling, and then learn the pooling."""
    input:
        **fit_pooling.reads(banks=BANKS, patches=plan.files(PATCHES, learner="tica")),
    output:
        SVM.replace("{method}", "tica_svm-{protocol}"),
        SVM.replace("{method}", "learned_pooling-{protocol}"),
    log:
        "results/logs/fit_pooling/{dataset}/{protocol}.log",
    benchmark:
        "results/benchmarks/fit_pooling/{dataset}/{protocol}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **fit_pooling.resources,
    params:
        job=fit_pooling.job,
    shell:
        RUN


train_on_patches = plan.stage(
    "train",
    "train_on_patches",
    architecture=images.cnn.architecture,
    training=images.cnn.training,
    seed=settings.seed,
    device=settings.device,
    precision=settings.precision,
)


rule train_on_patches:
    """Train the 2D network."""
    input:
        **train_on_patches.reads(cuboids=plan.files(PATCHES, learner="cnn")),
    output:
        NETWORK.replace("{network}", "cnn_2d-{protocol}"),
    log:
        "results/logs/train_on_patches/{dataset}/{protocol}.log",
    benchmark:
        "results/benchmarks/train_on_patches/{dataset}/{protocol}.tsv"
    conda:
        ENVIRONMENT
    threads: 4
    resources:
        **train_on_patches.resources,
    params:
        job=train_on_patches.job,
    shell:
        RUN


map_images = plan.stage("map_images", device=settings.device, precision=settings.precision)


rule map_images:
    """Map every pixel."""
    input:
        **map_images.reads(
            frames=FRAMES,
            model=lambda w: (NETWORK if w.network.startswith("cnn") else SVM).format(
                method=w.network, **w
            ),
        ),
    output:
        MAPS,
    log:
        "results/logs/map_images/{dataset}/{network}/{batch}.log",
    benchmark:
        "results/benchmarks/map_images/{dataset}/{network}/{batch}.tsv"
    wildcard_constraints:
        network=IMAGE_MODEL,
    conda:
        ENVIRONMENT
    resources:
        **map_images.resources,
    params:
        job=map_images.job,
    shell:
        RUN


export_maps = plan.stage(
    "export_maps",
    source=lambda w: plan.source(w.dataset),
    blur=lambda w: images.smoothing * plan.dataset(w.dataset).sigma,
)


rule export_maps:
    """Write the test images' maps for other tools, such as pysaliency."""
    input:
        **export_maps.reads(
            generated=plan.generated,
            frames=plan.files(FRAMES, split="test"),
            maps=plan.files(MAPS, split="test"),
        ),
    output:
        "results/{dataset}/test_maps/{network}.h5",
    log:
        "results/logs/export_maps/{dataset}/{network}.log",
    benchmark:
        "results/benchmarks/export_maps/{dataset}/{network}.tsv"
    wildcard_constraints:
        network=IMAGE_MODEL,
    conda:
        ENVIRONMENT
    resources:
        **export_maps.resources,
    params:
        job=export_maps.job,
    shell:
        RUN


table3 = plan.stage(
    "table3",
    provenances=plan.image_provenances,
    samplings={name: plan.samplings(name) for name in plan.image_sets},
    intervals=settings.intervals,
    seed=settings.seed,
)


rule table3:
    """Saliency prediction in images."""
    input:
        **table3.reads(
            scores=lambda w: [
                SALIENCY_SCORES.format(dataset=name, method=method)
                for name in plan.image_sets
                for method in (*plan.image_models(name), *BASELINES)
            ]
        ),
    output:
        renderings("table3"),
    log:
        "results/logs/table3.log",
    benchmark:
        "results/benchmarks/table3.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        **table3.resources,
    params:
        job=table3.job,
    shell:
        RUN


figure_filters = plan.stage("figure_filters")


rule figure_filters:
    """The lattices of ICA and tICA (figure 17)."""
    input:
        **figure_filters.reads(banks=BANKS),
    output:
        picture("{dataset}/filters"),
    log:
        "results/logs/figure_filters/{dataset}.log",
    benchmark:
        "results/benchmarks/figure_filters/{dataset}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **figure_filters.resources,
    params:
        job=figure_filters.job,
    shell:
        RUN


figure_image_maps = plan.stage(
    "figure_image_maps",
    sigma=lambda w: plan.dataset(w.dataset).sigma,
    smoothing=images.smoothing,
    count=settings.figures.clips,
)


rule figure_image_maps:
    """Images beside their maps (figure 23)."""
    input:
        **figure_image_maps.reads(
            frames=plan.files(FRAMES, split="test"),
            points=plan.files(POINTS, split="test"),
            maps=plan.files(
                MAPS,
                split="test",
                network=lambda w: plan.image_models(w.dataset)[: len(IMAGE_METHODS)],
            ),
        ),
    output:
        picture("{dataset}/maps"),
    log:
        "results/logs/figure_image_maps/{dataset}.log",
    benchmark:
        "results/benchmarks/figure_image_maps/{dataset}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **figure_image_maps.resources,
    params:
        job=figure_image_maps.job,
    shell:
        RUN
