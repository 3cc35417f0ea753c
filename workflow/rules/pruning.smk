# The pruning sweep's tables and figures.

pruning = plan.stage(
    "pruning",
    provenance=plan.pruning_provenance,
    variant=sweep.average_precision,
    intervals=settings.intervals,
    seed=settings.seed,
)


rule pruning:
    """Every point of the sweep."""
    input:
        **pruning.reads(
            labels=plan.files(LABELS, dataset=PRUNING),
            points=plan.files(
                POINT_SCORES, dataset=PRUNING, kind=sweep.descriptors, point=plan.points
            ),
        ),
    output:
        renderings("pruning"),
        SWEEP_ROWS,
    log:
        "results/logs/pruning.log",
    benchmark:
        "results/benchmarks/pruning.tsv"
    conda:
        ENVIRONMENT
    resources:
        **pruning.resources,
    params:
        job=pruning.job,
    shell:
        RUN


table1 = plan.stage("table1", provenance=plan.pruning_provenance)


rule table1:
    """Each mask's best point, and paired tests between combinations."""
    input:
        **table1.reads(sweep=SWEEP_ROWS),
    output:
        renderings("table1"),
        "results/tables/table1_cv.csv",
        "results/tables/wilcoxon.csv",
    log:
        "results/logs/table1.log",
    benchmark:
        "results/benchmarks/table1.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        **table1.resources,
    params:
        job=table1.job,
    shell:
        RUN


time_pruning = plan.stage(
    "time_pruning",
    source=lambda w: plan.source(w.dataset),
    shrink=lambda w: plan.dataset(w.dataset).shrink,
    options=descriptor_options,
    encoder=sweep.encoder,
    count=sweep.timed_clips,
)


rule time_pruning:
    """Time extraction and encoding with a point's mask applied first."""
    input:
        **time_pruning.reads(
            model=plan.files(ISA, when=lambda w: w.kind == "isa"),
            descriptors=plan.files(DESCRIPTORS, split="train"),
            priorities=plan.files(PRIORITIES, when=is_masked, mask=mask_of),
            codebook=plan.files(CODEBOOK, encoder=sweep.encoder, point="all"),
        ),
    output:
        TIMINGS,
    log:
        "results/logs/time_pruning/{dataset}/{kind}/{point}.log",
    benchmark:
        "results/benchmarks/time_pruning/{dataset}/{kind}/{point}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **time_pruning.resources,
    params:
        job=time_pruning.job,
    shell:
        RUN


figure_masks = plan.stage("figure_masks", dataset=PRUNING, source=lambda w: plan.source(PRUNING(w)))


rule figure_masks:
    """What each mask keeps of one frame (figure 1)."""
    input:
        **figure_masks.reads(
            descriptors=plan.files(DESCRIPTORS, dataset=PRUNING, kind=sweep.descriptors[0]),
            priorities=plan.files(
                PRIORITIES, dataset=PRUNING, kind=sweep.descriptors[0], mask=lambda w: plan.masks
            ),
        ),
    output:
        picture("masks"),
    log:
        "results/logs/figure_masks.log",
    benchmark:
        "results/benchmarks/figure_masks.tsv"
    conda:
        ENVIRONMENT
    resources:
        **figure_masks.resources,
    params:
        job=figure_masks.job,
    shell:
        RUN


figure_coverage = plan.stage("figure_coverage", dataset=PRUNING)


rule figure_coverage:
    """mAP against coverage (figures 2 to 4)."""
    input:
        **figure_coverage.reads(sweep=SWEEP_ROWS),
    output:
        picture("coverage"),
    log:
        "results/logs/figure_coverage.log",
    benchmark:
        "results/benchmarks/figure_coverage.tsv"
    conda:
        ENVIRONMENT
    resources:
        **figure_coverage.resources,
    params:
        job=figure_coverage.job,
    shell:
        RUN


figure_gaze = plan.stage("figure_gaze", dataset=PRUNING)


rule figure_gaze:
    """The mean gaze map (figure 5)."""
    input:
        **figure_gaze.reads(
            frames=plan.files(FRAMES, dataset=PRUNING),
            points=plan.files(POINTS, dataset=PRUNING, origin=plan.recorded),
        ),
    output:
        picture("mean_gaze"),
    log:
        "results/logs/figure_gaze.log",
    benchmark:
        "results/benchmarks/figure_gaze.tsv"
    conda:
        ENVIRONMENT
    resources:
        **figure_gaze.resources,
    params:
        job=figure_gaze.job,
    shell:
        RUN


figure_cost = plan.stage("figure_cost", dataset=PRUNING)


rule figure_cost:
    """mAP against measured CPU time."""
    input:
        **figure_cost.reads(
            sweep=SWEEP_ROWS,
            timings=plan.files(
                TIMINGS, dataset=PRUNING, kind=sweep.descriptors, point=plan.points
            ),
        ),
    output:
        picture("cost"),
    log:
        "results/logs/figure_cost.log",
    benchmark:
        "results/benchmarks/figure_cost.tsv"
    conda:
        ENVIRONMENT
    resources:
        **figure_cost.resources,
    params:
        job=figure_cost.job,
    shell:
        RUN
