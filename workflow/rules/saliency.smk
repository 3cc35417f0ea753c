# Saliency scored against gaze: table 4.

score_saliency = plan.stage(
    "score_saliency",
    sigma=lambda w: plan.dataset(w.dataset).sigma,
    frames_per_clip=settings.saliency_scores.frames_per_clip,
    smoothing=plan.smoothing,
    split=plan.scored_split,
    seed=settings.seed,
)


rule score_saliency:
    """Score a network, the centre prior or the observers' agreement on each clip."""
    input:
        **score_saliency.reads(
            labels=LABELS,
            frames=plan.files(FRAMES),
            points=plan.files(POINTS),
            maps=plan.files(
                MAPS,
                split=plan.scored_split,
                network=lambda w: w.method,
                when=lambda w: w.method not in BASELINES,
            ),
        ),
    output:
        SALIENCY_SCORES,
    log:
        "results/logs/score_saliency/{dataset}/{method}.log",
    benchmark:
        "results/benchmarks/score_saliency/{dataset}/{method}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **score_saliency.resources,
    params:
        job=score_saliency.job,
    shell:
        RUN


table4 = plan.stage(
    "table4",
    provenance=plan.provenance("video_saliency"),
    intervals=settings.intervals,
    seed=settings.seed,
)


rule table4:
    """Saliency prediction."""
    input:
        **table4.reads(
            labels=plan.files(LABELS, dataset=VIDEO_SALIENCY),
            scores=plan.files(
                SALIENCY_SCORES, dataset=VIDEO_SALIENCY, method=plan.saliency_methods
            ),
        ),
    output:
        renderings("table4"),
    log:
        "results/logs/table4.log",
    benchmark:
        "results/benchmarks/table4.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        **table4.resources,
    params:
        job=table4.job,
    shell:
        RUN
