# From users' files to frames at the working scale, and points in those frames.

demo = plan.stage("demo")


rule demo:
    """Generate the demo data."""
    input:
        **demo.reads(),
    output:
        directory("results/{dataset}/data"),
    log:
        "results/logs/demo/{dataset}.log",
    benchmark:
        "results/benchmarks/demo/{dataset}.tsv"
    wildcard_constraints:
        dataset="|".join(DEMO_SETS),
    conda:
        ENVIRONMENT
    resources:
        **demo.resources,
    params:
        job=demo.job,
    shell:
        RUN


labels = plan.stage("labels", source=lambda w: plan.source(w.dataset), watch=plan.watch_labels)


rule labels:
    """Note each clip's split, classes and group."""
    input:
        **labels.reads(generated=plan.generated),
    output:
        LABELS,
    log:
        "results/logs/labels/{dataset}.log",
    benchmark:
        "results/benchmarks/labels/{dataset}.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        **labels.resources,
    params:
        job=labels.job,
    shell:
        RUN


decode = plan.stage(
    "decode",
    source=lambda w: plan.source(w.dataset),
    video=lambda w: plan.video(w.dataset),
    watch=plan.watch_videos,
)


rule decode:
    """Decode a batch of clips at the working scale."""
    input:
        **decode.reads(generated=plan.generated),
    output:
        FRAMES,
    log:
        "results/logs/decode/{dataset}/{batch}.log",
    benchmark:
        "results/benchmarks/decode/{dataset}/{batch}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **decode.resources,
    params:
        job=decode.job,
    shell:
        RUN


align_gaze = plan.stage(
    "align_gaze", source=lambda w: plan.source(w.dataset, with_gaze=True), watch=plan.watch_gaze
)


rule align_gaze:
    """Place fixations in frames."""
    input:
        **align_gaze.reads(generated=plan.generated, frames=FRAMES),
    output:
        POINTS.replace("{origin}", "gaze"),
    log:
        "results/logs/align_gaze/{dataset}/{batch}.log",
    benchmark:
        "results/benchmarks/align_gaze/{dataset}/{batch}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **align_gaze.resources,
    params:
        job=align_gaze.job,
    shell:
        RUN


box_points = plan.stage(
    "box_points",
    source=lambda w: plan.source(w.dataset),
    stand_in=settings.stand_in,
    seed=settings.seed,
    watch=plan.watch_boxes,
)


rule box_points:
    """Draw the stand-in for gaze from annotated boxes."""
    input:
        **box_points.reads(generated=plan.generated, frames=FRAMES),
    output:
        POINTS.replace("{origin}", "boxes"),
    log:
        "results/logs/box_points/{dataset}/{batch}.log",
    benchmark:
        "results/benchmarks/box_points/{dataset}/{batch}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **box_points.resources,
    params:
        job=box_points.job,
    shell:
        RUN


predicted_points = plan.stage("predicted_points", stand_in=settings.stand_in, seed=settings.seed)


rule predicted_points:
    """Draw the stand-in for gaze from predicted saliency."""
    input:
        **predicted_points.reads(
            frames=FRAMES, maps=plan.files(MAPS, network=settings.saliency.network)
        ),
    output:
        POINTS.replace("{origin}", "predicted"),
    log:
        "results/logs/predicted_points/{dataset}/{batch}.log",
    benchmark:
        "results/benchmarks/predicted_points/{dataset}/{batch}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **predicted_points.resources,
    params:
        job=predicted_points.job,
    shell:
        RUN
