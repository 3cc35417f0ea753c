# Local descriptors of any declared data set.

train_isa = plan.stage(
    "train_isa",
    source=lambda w: plan.source(w.dataset),
    shrink=lambda w: plan.dataset(w.dataset).shrink,
    training=settings.descriptors.isa,
    seed=settings.seed,
    watch=plan.watch_training_videos,
)


rule train_isa:
    """Learn stacked ISA filters from the training clips."""
    input:
        **train_isa.reads(generated=plan.generated),
    output:
        ISA,
    log:
        "results/logs/train_isa/{dataset}.log",
    benchmark:
        "results/benchmarks/train_isa/{dataset}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **train_isa.resources,
    params:
        job=train_isa.job,
    shell:
        RUN


describe = plan.stage(
    "describe",
    source=lambda w: plan.source(w.dataset),
    shrink=lambda w: plan.dataset(w.dataset).shrink,
    options=descriptor_options,
    watch=plan.watch_videos,
)


rule describe:
    """Extract one kind of descriptor from a batch of clips."""
    input:
        **describe.reads(
            generated=plan.generated, model=plan.files(ISA, when=lambda w: w.kind == "isa")
        ),
    output:
        DESCRIPTORS,
    log:
        "results/logs/describe/{dataset}/{kind}/{batch}.log",
    benchmark:
        "results/benchmarks/describe/{dataset}/{kind}/{batch}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **describe.resources,
    params:
        job=describe.job,
    shell:
        RUN


count_descriptors = plan.stage("count_descriptors")


rule count_descriptors:
    """Describe a whole data set, and list what each clip gave."""
    input:
        **count_descriptors.reads(descriptors=plan.files(DESCRIPTORS)),
    output:
        "results/{dataset}/descriptors/{kind}.csv",
    log:
        "results/logs/count_descriptors/{dataset}/{kind}.log",
    benchmark:
        "results/benchmarks/count_descriptors/{dataset}/{kind}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **count_descriptors.resources,
    params:
        job=count_descriptors.job,
    shell:
        RUN


figure_trajectories = plan.stage(
    "figure_trajectories",
    source=lambda w: plan.source(w.dataset),
    shrink=lambda w: plan.dataset(w.dataset).shrink,
    count=settings.figures.clips,
)


rule figure_trajectories:
    """Trajectories drawn on frames."""
    input:
        **figure_trajectories.reads(
            descriptors=plan.files(DESCRIPTORS, kind="trajectories", split="test")
        ),
    output:
        picture("{dataset}/trajectories"),
    log:
        "results/logs/figure_trajectories/{dataset}.log",
    benchmark:
        "results/benchmarks/figure_trajectories/{dataset}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **figure_trajectories.resources,
    params:
        job=figure_trajectories.job,
    shell:
        RUN
