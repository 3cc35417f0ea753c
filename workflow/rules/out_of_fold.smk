# Action networks that each leave out a fold, so that the SVM trains on outputs for unseen clips.

FOLD_CUBOIDS = "results/{dataset}/folds/{fold}/cuboids/{cuboid}.h5"
FOLD_NETWORK = "results/models/{dataset}/folds/{fold}/{network}.safetensors"
UNSEEN_GRID = "results/{dataset}/grid_out_of_fold/{network}/{batch}.h5"

sample_fold = plan.stage(
    "sample_actions",
    "sample_fold",
    view=settings.actions.view,
    sampling=settings.actions.sampling,
    source=lambda w: plan.source(w.dataset),
    watch=plan.watch_labels,
    folds=settings.latent_svm.folds,
    seed=settings.seed,
)


rule sample_fold:
    """Cut the action cuboids of the training clips outside one fold."""
    input:
        **sample_fold.reads(
            frames=plan.files(FRAMES, split="train"), points=plan.files(POINTS, split="train")
        ),
    output:
        FOLD_CUBOIDS,
    log:
        "results/logs/sample_fold/{dataset}/{fold}/{cuboid}.log",
    benchmark:
        "results/benchmarks/sample_fold/{dataset}/{fold}/{cuboid}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **sample_fold.resources,
    params:
        job=sample_fold.job,
    shell:
        RUN


train_fold = plan.stage(
    "train",
    "train_fold",
    architecture=plan.architecture,
    training=plan.training,
    seed=settings.seed,
    device=settings.device,
    precision=settings.precision,
)


rule train_fold:
    """Train the action network without one fold."""
    input:
        **train_fold.reads(cuboids=plan.files(FOLD_CUBOIDS, cuboid=plan.cuboid)),
    output:
        FOLD_NETWORK,
    log:
        "results/logs/train_fold/{dataset}/{fold}/{network}.log",
    benchmark:
        "results/benchmarks/train_fold/{dataset}/{fold}/{network}.tsv"
    conda:
        ENVIRONMENT
    threads: 4
    resources:
        **train_fold.resources,
    params:
        job=train_fold.job,
    shell:
        RUN


grid_out_of_fold = plan.stage(
    "grid_out_of_fold",
    grid=settings.maps.grid,
    seed=settings.seed,
    device=settings.device,
    precision=settings.precision,
)


rule grid_out_of_fold:
    """Classify each training clip's grid with the network that has not seen it."""
    input:
        **grid_out_of_fold.reads(
            labels=LABELS,
            frames=FRAMES,
            models=plan.files(FOLD_NETWORK, fold=list(range(settings.latent_svm.folds))),
        ),
    output:
        UNSEEN_GRID,
    log:
        "results/logs/grid_out_of_fold/{dataset}/{network}/{batch}.log",
    benchmark:
        "results/benchmarks/grid_out_of_fold/{dataset}/{network}/{batch}.tsv"
    wildcard_constraints:
        batch="train[01]*",
    conda:
        ENVIRONMENT
    resources:
        **grid_out_of_fold.resources,
    params:
        job=grid_out_of_fold.job,
    shell:
        RUN
