# Pictures.

figure_sweep = plan.stage("figure_sweep", dataset=ACTIONS)


rule figure_sweep:
    """The effect of λ (figure 29)."""
    input:
        **figure_sweep.reads(sweep=plan.files(SWEEP, dataset=ACTIONS)),
    output:
        picture("lambda_sweep"),
    log:
        "results/logs/figure_sweep.log",
    benchmark:
        "results/benchmarks/figure_sweep.tsv"
    conda:
        ENVIRONMENT
    resources:
        **figure_sweep.resources,
    params:
        job=figure_sweep.job,
    shell:
        RUN


figure_maps = plan.stage("figure_maps", dataset=ACTIONS, count=settings.figures.clips)


rule figure_maps:
    """Frames beside their saliency and voting maps (figures 26 and 27)."""
    input:
        **figure_maps.reads(
            labels=plan.files(LABELS, dataset=ACTIONS),
            frames=plan.files(FRAMES, dataset=ACTIONS, split="test"),
            actions=plan.files(
                MAPS, dataset=ACTIONS, split="test", network=settings.actions.network
            ),
            saliency=plan.files(
                MAPS, dataset=ACTIONS, split="test", network=settings.saliency.network
            ),
            predictions=plan.files(PREDICTIONS, dataset=ACTIONS, method="vote_predicted"),
        ),
    output:
        picture("maps"),
    log:
        "results/logs/figure_maps.log",
    benchmark:
        "results/benchmarks/figure_maps.tsv"
    conda:
        ENVIRONMENT
    resources:
        **figure_maps.resources,
    params:
        job=figure_maps.job,
    shell:
        RUN


figure_boxes = plan.stage("figure_boxes", dataset=ACTIONS, count=settings.figures.clips)


rule figure_boxes:
    """Inferred and annotated boxes on frames."""
    input:
        **figure_boxes.reads(
            labels=plan.files(LABELS, dataset=ACTIONS),
            frames=plan.files(FRAMES, dataset=ACTIONS, split="test"),
            boxes=plan.files(BOXES, dataset=ACTIONS),
        ),
    output:
        picture("boxes"),
    log:
        "results/logs/figure_boxes.log",
    benchmark:
        "results/benchmarks/figure_boxes.tsv"
    conda:
        ENVIRONMENT
    resources:
        **figure_boxes.resources,
    params:
        job=figure_boxes.job,
    shell:
        RUN


figure_confusion = plan.stage("figure_confusion", dataset=ACTIONS)


rule figure_confusion:
    """Table 9 as a picture."""
    input:
        **figure_confusion.reads(
            labels=plan.files(LABELS, dataset=ACTIONS),
            predictions=plan.files(PREDICTIONS, dataset=ACTIONS, method="lambda_cv"),
        ),
    output:
        picture("confusion"),
    log:
        "results/logs/figure_confusion.log",
    benchmark:
        "results/benchmarks/figure_confusion.tsv"
    conda:
        ENVIRONMENT
    resources:
        **figure_confusion.resources,
    params:
        job=figure_confusion.job,
    shell:
        RUN


figure_training = plan.stage("figure_training")


rule figure_training:
    """Training curves of the networks in use."""
    input:
        **figure_training.reads(
            models=lambda w: [
                NETWORK.format(dataset=name, network=network)
                for name, network in plan.networks_in_use
            ]
        ),
    output:
        picture("training"),
    log:
        "results/logs/figure_training.log",
    benchmark:
        "results/benchmarks/figure_training.tsv"
    conda:
        ENVIRONMENT
    resources:
        **figure_training.resources,
    params:
        job=figure_training.job,
    shell:
        RUN
