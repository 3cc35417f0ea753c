# Cuboids, and the saliency and action networks that are trained on them.

sample_saliency = plan.stage(
    "sample_saliency",
    view=settings.saliency.view,
    sampling=settings.saliency.sampling,
    distance=settings.saliency.non_fixation_distance,
    seed=settings.seed,
)


rule sample_saliency:
    """Cut cuboids around fixations and non-fixations of the training clips."""
    input:
        **sample_saliency.reads(
            frames=plan.files(FRAMES, split="train"), points=plan.files(POINTS, split="train")
        ),
    output:
        CUBOIDS.replace("{part}", "video_saliency"),
    log:
        "results/logs/sample_saliency/{dataset}/{cuboid}.log",
    benchmark:
        "results/benchmarks/sample_saliency/{dataset}/{cuboid}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **sample_saliency.resources,
    params:
        job=sample_saliency.job,
    shell:
        RUN


sample_actions = plan.stage(
    "sample_actions",
    view=settings.actions.view,
    sampling=settings.actions.sampling,
    source=lambda w: plan.source(w.dataset),
    watch=plan.watch_training_labels,
    seed=settings.seed,
)


rule sample_actions:
    """Cut cuboids around the fixations of the training clips, labelled by action."""
    input:
        **sample_actions.reads(
            frames=plan.files(FRAMES, split="train"), points=plan.files(POINTS, split="train")
        ),
    output:
        CUBOIDS.replace("{part}", "actions"),
    log:
        "results/logs/sample_actions/{dataset}/{cuboid}.log",
    benchmark:
        "results/benchmarks/sample_actions/{dataset}/{cuboid}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **sample_actions.resources,
    params:
        job=sample_actions.job,
    shell:
        RUN


train = plan.stage(
    "train",
    architecture=plan.architecture,
    training=plan.training,
    seed=settings.seed,
    device=settings.device,
    precision=settings.precision,
)


rule train:
    """Train one network. An interrupted job resumes at its last epoch."""
    input:
        **train.reads(cuboids=plan.files(CUBOIDS, part=plan.network_part, cuboid=plan.cuboid)),
    output:
        NETWORK,
    log:
        "results/logs/train/{dataset}/{network}.log",
    benchmark:
        "results/benchmarks/train/{dataset}/{network}.tsv"
    conda:
        ENVIRONMENT
    threads: 4
    resources:
        **train.resources,
    params:
        job=train.job,
    shell:
        RUN
