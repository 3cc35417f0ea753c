# Voting and the latent SVM: tables 6 to 9, and the inferred boxes.

vote_on_grid = plan.stage(
    "vote_on_grid",
    threshold=lambda w: settings.voting.threshold if w.method == "vote_predicted" else None,
)


rule vote_on_grid:
    """Let the grid's cuboids vote: all of them, or the salient ones."""
    input:
        **vote_on_grid.reads(
            labels=LABELS,
            actions=plan.files(GRID, network=settings.actions.network, split="test"),
            saliency=plan.files(
                GRID,
                network=settings.saliency.network,
                split="test",
                when=lambda w: w.method != "vote_all",
            ),
        ),
    output:
        PREDICTIONS,
    log:
        "results/logs/vote_on_grid/{dataset}/{method}.log",
    benchmark:
        "results/benchmarks/vote_on_grid/{dataset}/{method}.tsv"
    wildcard_constraints:
        method="vote_all|vote_predicted",
    conda:
        ENVIRONMENT
    resources:
        **vote_on_grid.resources,
    params:
        job=vote_on_grid.job,
    shell:
        RUN


vote_at_points = plan.stage(
    "vote_at_points",
    count=settings.voting.points_per_clip,
    seed=settings.seed,
    device=settings.device,
    precision=settings.precision,
)


rule vote_at_points:
    """Let the cuboids at gaze, or at its stand-in, vote."""
    input:
        **vote_at_points.reads(
            labels=LABELS,
            frames=plan.files(FRAMES, split="test"),
            points=plan.files(POINTS, split="test"),
            model=plan.files(NETWORK, dataset=plan.trained_on),
        ),
    output:
        PREDICTIONS.replace("{method}", "{network}"),
    log:
        "results/logs/vote_at_points/{dataset}/{network}.log",
    benchmark:
        "results/benchmarks/vote_at_points/{dataset}/{network}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **vote_at_points.resources,
    params:
        job=vote_at_points.job,
    shell:
        RUN


fit_svm = plan.stage("fit_svm", svm=plan.svm(settings.latent_svm), seed=settings.seed)


rule fit_svm:
    """Choose λ and C on the training clips, fit one row of table 8, and apply it."""
    input:
        **fit_svm.reads(
            labels=LABELS,
            actions=svm_features,
            saliency=plan.files(
                GRID, network=settings.saliency.network, when=lambda w: w.method != "no_box"
            ),
        ),
    output:
        PREDICTIONS,
        SVM,
    log:
        "results/logs/fit_svm/{dataset}/{method}.log",
    benchmark:
        "results/benchmarks/fit_svm/{dataset}/{method}.tsv"
    wildcard_constraints:
        method="|".join(SVM_METHODS),
    conda:
        ENVIRONMENT
    resources:
        **fit_svm.resources,
    params:
        job=fit_svm.job,
    shell:
        RUN


sweep_lambda = plan.stage("sweep_lambda", svm=settings.latent_svm, seed=settings.seed)


rule sweep_lambda:
    """Score every λ on the test clips, for display only."""
    input:
        **sweep_lambda.reads(
            labels=LABELS,
            actions=svm_features,
            saliency=plan.files(GRID, network=settings.saliency.network),
            chosen=plan.files(SVM, method="lambda_cv"),
        ),
    output:
        SWEEP,
    log:
        "results/logs/sweep_lambda/{dataset}.log",
    benchmark:
        "results/benchmarks/sweep_lambda/{dataset}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **sweep_lambda.resources,
    params:
        job=sweep_lambda.job,
    shell:
        RUN


locate = plan.stage(
    "locate",
    source=lambda w: plan.source(w.dataset),
    grid=settings.maps.grid,
    watch=plan.watch_boxes,
)


rule locate:
    """Give the inferred boxes in each clip's pixels, with their overlap with annotated boxes."""
    input:
        **locate.reads(
            generated=plan.generated,
            labels=LABELS,
            frames=plan.files(FRAMES),
            predictions=plan.files(PREDICTIONS, method=SVM_METHODS),
        ),
    output:
        BOXES,
        "results/{dataset}/boxes.csv",
    log:
        "results/logs/locate/{dataset}.log",
    benchmark:
        "results/benchmarks/locate/{dataset}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **locate.resources,
    params:
        job=locate.job,
    shell:
        RUN


table6 = plan.stage(
    "table6",
    provenance=plan.provenance("actions"),
    intervals=settings.intervals,
    seed=settings.seed,
)


rule table6:
    """Majority voting."""
    input:
        **table6.reads(
            labels=plan.files(LABELS, dataset=ACTIONS),
            predictions=plan.files(
                PREDICTIONS,
                dataset=ACTIONS,
                method=["vote_all", "vote_predicted", settings.actions.network, *BOW_METHODS],
            ),
        ),
    output:
        renderings("table6"),
    log:
        "results/logs/table6.log",
    benchmark:
        "results/benchmarks/table6.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        **table6.resources,
    params:
        job=table6.job,
    shell:
        RUN


table7 = plan.stage(
    "table7",
    provenance=plan.provenance("actions"),
    intervals=settings.intervals,
    seed=settings.seed,
    networks=settings.actions.networks,
)


rule table7:
    """Voting with each action network."""
    input:
        **table7.reads(
            labels=plan.files(LABELS, dataset=ACTIONS),
            predictions=plan.files(
                PREDICTIONS, dataset=ACTIONS, method=list(settings.actions.networks)
            ),
        ),
    output:
        renderings("table7"),
    log:
        "results/logs/table7.log",
    benchmark:
        "results/benchmarks/table7.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        **table7.resources,
    params:
        job=table7.job,
    shell:
        RUN


# The transfer's rows follow those of the action network. Either part can be left unassigned.
TABLE8 = [part for part in ("actions", "transfer") if part in plan.parts] or ["actions"]

table8 = plan.stage(
    "table8",
    provenances=lambda w: [plan.provenance(part)(w) for part in TABLE8],
    features=[getattr(settings, part).network for part in TABLE8],
    metrics=["map" if part == "transfer" else None for part in TABLE8],
    intervals=settings.intervals,
    seed=settings.seed,
)


rule table8:
    """The latent SVM and its special cases."""
    input:
        **table8.reads(
            labels=plan.files(LABELS, dataset=lambda w: [plan.playing(part) for part in TABLE8]),
            predictions=lambda w: [
                SVM_PREDICTIONS[part].format(dataset=plan.playing(part), method=method)
                for part in TABLE8
                for method in SVM_METHODS
            ],
        ),
    output:
        renderings("table8"),
    log:
        "results/logs/table8.log",
    benchmark:
        "results/benchmarks/table8.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        **table8.resources,
    params:
        job=table8.job,
    shell:
        RUN


table9 = plan.stage("table9", provenance=plan.provenance("actions"))


rule table9:
    """The confusion matrix."""
    input:
        **table9.reads(
            labels=plan.files(LABELS, dataset=ACTIONS),
            predictions=plan.files(PREDICTIONS, dataset=ACTIONS, method="lambda_cv"),
        ),
    output:
        renderings("table9"),
    log:
        "results/logs/table9.log",
    benchmark:
        "results/benchmarks/table9.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        **table9.resources,
    params:
        job=table9.job,
    shell:
        RUN


box_overlap = plan.stage(
    "box_overlap",
    provenance=plan.provenance("actions"),
    intervals=settings.intervals,
    seed=settings.seed,
)


rule box_overlap:
    """How well the inferred boxes cover the annotated actors."""
    input:
        **box_overlap.reads(boxes=plan.files(BOXES, dataset=ACTIONS)),
    output:
        renderings("box_overlap"),
    log:
        "results/logs/box_overlap.log",
    benchmark:
        "results/benchmarks/box_overlap.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        **box_overlap.resources,
    params:
        job=box_overlap.job,
    shell:
        RUN
