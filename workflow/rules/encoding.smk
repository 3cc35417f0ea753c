# Masks, codebooks and classifiers. Each point of a sweep is cached on its own.

sweep, encoding = settings.pruning, settings.encoding
SHARED_WORDS = (sweep.encoder, sweep.codebook) == ("words", "shared")

invariant_maps = plan.stage(
    "invariant_maps",
    source=lambda w: plan.source(w.dataset),
    shrink=lambda w: plan.dataset(w.dataset).shrink,
    watch=plan.watch_videos,
)


rule invariant_maps:
    """Map the structure tensor's invariant S."""
    input:
        **invariant_maps.reads(generated=plan.generated),
    output:
        MAPS.replace("{network}", "invariant_s"),
    log:
        "results/logs/invariant_maps/{dataset}/{batch}.log",
    benchmark:
        "results/benchmarks/invariant_maps/{dataset}/{batch}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **invariant_maps.resources,
    params:
        job=invariant_maps.job,
    shell:
        RUN


prioritise = plan.stage(
    "prioritise",
    blur=lambda w: (plan.dataset(w.dataset).sigma, sweep.gaze_frames) if uses_gaze(w) else None,
    shape=sweep.weibull_shape,
    seed=settings.seed,
)


rule prioritise:
    """Rank every descriptor by one mask."""
    input:
        **prioritise.reads(
            descriptors=plan.files(DESCRIPTORS),
            maps=mask_maps,
            frames=plan.files(FRAMES, when=uses_gaze),
            points=plan.files(POINTS, when=uses_gaze),
        ),
    output:
        PRIORITIES,
    log:
        "results/logs/prioritise/{dataset}/{kind}/{mask}.log",
    benchmark:
        "results/benchmarks/prioritise/{dataset}/{kind}/{mask}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **prioritise.resources,
    params:
        job=prioritise.job,
    shell:
        RUN


codebook = plan.stage(
    "codebook",
    size=codebook_size,
    starts=lambda w: encoding.starts if w.encoder == "words" else None,
    samples=encoding.samples,
    seed=settings.seed,
)


rule codebook:
    """Learn a codebook or a Fisher encoder for each channel."""
    input:
        **codebook.reads(
            descriptors=plan.files(DESCRIPTORS, split="train"),
            priorities=plan.files(PRIORITIES, when=is_masked, mask=mask_of),
        ),
    output:
        CODEBOOK,
    log:
        "results/logs/codebook/{dataset}/{kind}/{encoder}/{point}.log",
    benchmark:
        "results/benchmarks/codebook/{dataset}/{kind}/{encoder}/{point}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **codebook.resources,
    params:
        job=codebook.job,
    shell:
        RUN


assign_words = plan.stage("assign_words")


rule assign_words:
    """Give each descriptor of a batch its words from the shared codebook."""
    input:
        **assign_words.reads(
            descriptors=DESCRIPTORS, codebook=plan.files(CODEBOOK, encoder="words", point="all")
        ),
    output:
        WORDS,
    log:
        "results/logs/assign_words/{dataset}/{kind}/{batch}.log",
    benchmark:
        "results/benchmarks/assign_words/{dataset}/{kind}/{batch}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **assign_words.resources,
    params:
        job=assign_words.job,
    shell:
        RUN


encode = plan.stage("encode", encoder=sweep.encoder)


rule encode:
    """Encode the descriptors that a point keeps, and compare the clips."""
    input:
        **encode.reads(
            descriptors=plan.files(DESCRIPTORS),
            priorities=plan.files(PRIORITIES, when=is_masked, mask=mask_of),
            words=plan.files(WORDS, when=SHARED_WORDS),
            codebook=plan.files(
                CODEBOOK,
                when=not SHARED_WORDS,
                encoder=sweep.encoder,
                point=lambda w: [w.point if sweep.codebook == "per_mask" else "all"],
            ),
        ),
    output:
        COMPARISONS,
    log:
        "results/logs/encode/{dataset}/{kind}/{point}.log",
    benchmark:
        "results/benchmarks/encode/{dataset}/{kind}/{point}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **encode.resources,
    params:
        job=encode.job,
    shell:
        RUN


classify = plan.stage(
    "classify", encoder=sweep.encoder, c=encoding.c, folds=sweep.folds, seed=settings.seed
)


rule classify:
    """Classify by one point, alone and combined with the unpruned one."""
    input:
        **classify.reads(
            labels=LABELS, own=COMPARISONS, unpruned=plan.files(COMPARISONS, point="all")
        ),
    output:
        POINT_SCORES,
    log:
        "results/logs/classify/{dataset}/{kind}/{point}.log",
    benchmark:
        "results/benchmarks/classify/{dataset}/{kind}/{point}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **classify.resources,
    params:
        job=classify.job,
    shell:
        RUN


bag_of_words = plan.stage("bag_of_words", c=encoding.c)


rule bag_of_words:
    """One of table 6's bag-of-words rows."""
    input:
        **bag_of_words.reads(
            labels=LABELS,
            descriptors=plan.files(DESCRIPTORS, kind="trajectories"),
            words=plan.files(WORDS, kind="trajectories"),
        ),
    output:
        PREDICTIONS,
    log:
        "results/logs/bag_of_words/{dataset}/{method}.log",
    benchmark:
        "results/benchmarks/bag_of_words/{dataset}/{method}.tsv"
    wildcard_constraints:
        method="|".join(BOW_METHODS),
    conda:
        ENVIRONMENT
    resources:
        **bag_of_words.resources,
    params:
        job=bag_of_words.job,
    shell:
        RUN
