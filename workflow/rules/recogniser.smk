# The recommended recogniser, its ablations, and the latent SVM on its features.

from gazeact.config.recommended import GRID as BOX_GRID, WEIGHTINGS

SHAPE = ("box", "widths", "heights", "pooling", "smoothness")
BOX_SETTINGS = {name: getattr(ours.latent_svm, name) for name in SHAPE}

track = plan.stage("track", source=lambda w: plan.source(w.dataset), watch=plan.watch_videos)


rule track:
    """Extract trajectories at one scale."""
    input:
        **track.reads(generated=plan.generated),
    output:
        TRACKS,
    log:
        "results/logs/track/{dataset}/{batch}.log",
    benchmark:
        "results/benchmarks/track/{dataset}/{batch}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **track.resources,
    params:
        job=track.job,
    shell:
        RUN


fit_fisher = plan.stage(
    "codebook",
    "fit_fisher",
    point="all",
    priorities=[],
    size=settings.encoding.gaussians,
    starts=None,
    samples=settings.encoding.samples,
    seed=settings.seed,
)


rule fit_fisher:
    """Learn a Fisher encoder for each channel of the trajectories."""
    input:
        **fit_fisher.reads(descriptors=plan.files(TRACKS, split="train")),
    output:
        RECOGNISER.replace("{piece}", "fisher"),
    log:
        "results/logs/fit_fisher/{dataset}.log",
    benchmark:
        "results/benchmarks/fit_fisher/{dataset}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **fit_fisher.resources,
    params:
        job=fit_fisher.job,
    shell:
        RUN


find_actors = plan.stage("find_actors")


rule find_actors:
    """Learn what is looked at in the training clips."""
    input:
        **find_actors.reads(
            key_frames=plan.files(KEYS, split="train"),
            saliency=plan.files(READOUT, dataset=VIDEO_SALIENCY),
        ),
    output:
        RECOGNISER.replace("{piece}", "actors"),
    log:
        "results/logs/find_actors/{dataset}.log",
    benchmark:
        "results/benchmarks/find_actors/{dataset}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **find_actors.resources,
    params:
        job=find_actors.job,
    shell:
        RUN


summarise = plan.stage("summarise", frames=ours.frames)


rule summarise:
    """Pool each clip, and map its actor."""
    input:
        **summarise.reads(
            key_frames=KEYS,
            tracks=TRACKS,
            saliency=plan.files(READOUT, dataset=VIDEO_SALIENCY),
            actors=RECOGNISER.replace("{piece}", "actors"),
            fisher=RECOGNISER.replace("{piece}", "fisher"),
        ),
    output:
        SUMMARIES,
    log:
        "results/logs/summarise/{dataset}/{batch}.log",
    benchmark:
        "results/benchmarks/summarise/{dataset}/{batch}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **summarise.resources,
    params:
        job=summarise.job,
    shell:
        RUN


recognise = plan.stage("recognise", fusion=ours.fusion, seed=settings.seed)


rule recognise:
    """Choose the fusion on training folds, fit it and apply it."""
    input:
        **recognise.reads(labels=LABELS, summaries=plan.files(SUMMARIES)),
    output:
        PREDICTIONS,
        RECOGNISER.replace("{piece}", "{method}"),
    log:
        "results/logs/recognise/{dataset}/{method}.log",
    benchmark:
        "results/benchmarks/recognise/{dataset}/{method}.tsv"
    wildcard_constraints:
        method="|".join(WEIGHTINGS),
    conda:
        ENVIRONMENT
    resources:
        **recognise.resources,
    params:
        job=recognise.job,
    shell:
        RUN


bundle_actions = plan.stage("bundle_actions", dataset=ACTIONS, boxes=BOX_SETTINGS)


rule bundle_actions:
    """Put the recogniser of the actions set into one file."""
    input:
        **bundle_actions.reads(
            labels=plan.files(LABELS, dataset=ACTIONS),
            saliency=plan.files(READOUT, dataset=VIDEO_SALIENCY),
            actors=plan.files(RECOGNISER, dataset=ACTIONS, piece="actors"),
            fisher=plan.files(RECOGNISER, dataset=ACTIONS, piece="fisher"),
            classifier=plan.files(RECOGNISER, dataset=ACTIONS, piece="recommended"),
        ),
    output:
        "results/models/actions.safetensors",
    log:
        "results/logs/bundle_actions.log",
    benchmark:
        "results/benchmarks/bundle_actions.tsv"
    conda:
        ENVIRONMENT
    resources:
        **bundle_actions.resources,
    params:
        job=bundle_actions.job,
    shell:
        RUN


fit_flexible_svm = plan.stage("fit_flexible_svm", svm=ours.latent_svm, seed=settings.seed)


rule fit_flexible_svm:
    """Fit the latent SVM with boxes of many sizes that move smoothly."""
    input:
        **fit_flexible_svm.reads(labels=LABELS, summaries=plan.files(SUMMARIES)),
    output:
        PREDICTIONS.replace("{method}", "flexible_svm"),
        SVM.replace("{method}", "flexible_svm"),
    log:
        "results/logs/fit_flexible_svm/{dataset}.log",
    benchmark:
        "results/benchmarks/fit_flexible_svm/{dataset}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **fit_flexible_svm.resources,
    params:
        job=fit_flexible_svm.job,
    shell:
        RUN


follow_actors = plan.stage("follow_actors", boxes=BOX_SETTINGS)


rule follow_actors:
    """Track the actor through each test clip."""
    input:
        **follow_actors.reads(
            labels=LABELS,
            summaries=plan.files(SUMMARIES, split="test"),
            predictions=plan.files(PREDICTIONS, method="recommended"),
        ),
    output:
        FOLLOWED,
    log:
        "results/logs/follow_actors/{dataset}.log",
    benchmark:
        "results/benchmarks/follow_actors/{dataset}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **follow_actors.resources,
    params:
        job=follow_actors.job,
    shell:
        RUN


locate_actors = plan.stage(
    "locate",
    "locate_actors",
    source=lambda w: plan.source(w.dataset),
    grid=(*BOX_GRID, ours.frames),
    watch=plan.watch_boxes,
)


rule locate_actors:
    """Give those boxes in each clip's pixels, with their overlap with annotated ones."""
    input:
        **locate_actors.reads(
            generated=plan.generated,
            labels=LABELS,
            frames=plan.files(FRAMES, split="test"),
            predictions=lambda w: [
                FOLLOWED.format(**w),
                PREDICTIONS.format(method="flexible_svm", **w),
            ],
        ),
    output:
        OUR_BOXES,
        OUR_BOXES.replace(".h5", ".csv"),
    log:
        "results/logs/locate_actors/{dataset}.log",
    benchmark:
        "results/benchmarks/locate_actors/{dataset}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **locate_actors.resources,
    params:
        job=locate_actors.job,
    shell:
        RUN
