# Table 8 on another data set, with a pretrained network in place of the action network.

from gazeact.config.transfer import CELLS

PRETRAINED = {"transfer": settings.transfer.network, "backbone": settings.recommended.backbone.name}

fetch_weights = plan.stage(
    "fetch_weights",
    name=lambda w: PRETRAINED[w.role],
    watch=lambda w: plan.watch_weights(PRETRAINED[w.role]),
)


rule fetch_weights:
    """Get a pretrained network. This runs on the submitting host, which has a network."""
    input:
        **fetch_weights.reads(),
    output:
        directory(WEIGHTS),
    log:
        "results/logs/fetch_weights/{role}.log",
    benchmark:
        "results/benchmarks/fetch_weights/{role}.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        **fetch_weights.resources,
    params:
        job=fetch_weights.job,
    shell:
        RUN


transfer_features = plan.stage(
    "transfer_features",
    source=lambda w: plan.source(w.dataset),
    count=settings.transfer.frames,
    device=settings.device,
    precision=settings.precision,
)


rule transfer_features:
    """Compute the pretrained network's 7×7 maps."""
    input:
        **transfer_features.reads(
            generated=plan.generated, frames=FRAMES, weights=WEIGHTS.format(role="transfer")
        ),
    output:
        TRANSFER_GRID.replace("{content}", "features"),
    log:
        "results/logs/transfer_features/{dataset}/{batch}.log",
    benchmark:
        "results/benchmarks/transfer_features/{dataset}/{batch}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **transfer_features.resources,
    params:
        job=transfer_features.job,
    shell:
        RUN


transfer_saliency = plan.stage(
    "grid",
    "transfer_saliency",
    grid=(CELLS, CELLS, settings.transfer.frames),
    device=settings.device,
    precision=settings.precision,
)


rule transfer_saliency:
    """Predict saliency at the cells of those maps."""
    input:
        **transfer_saliency.reads(
            frames=FRAMES,
            model=plan.files(NETWORK, dataset=VIDEO_SALIENCY, network=settings.saliency.network),
        ),
    output:
        TRANSFER_GRID.replace("{content}", "saliency"),
    log:
        "results/logs/transfer_saliency/{dataset}/{batch}.log",
    benchmark:
        "results/benchmarks/transfer_saliency/{dataset}/{batch}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **transfer_saliency.resources,
    params:
        job=transfer_saliency.job,
    shell:
        RUN


fit_transfer_svm = plan.stage(
    "fit_svm",
    "fit_transfer_svm",
    svm=plan.svm(settings.transfer.latent_svm),
    metric="map",
    seed=settings.seed,
)


rule fit_transfer_svm:
    """Choose C on the training clips, fit one transfer row, and apply it."""
    input:
        **fit_transfer_svm.reads(
            labels=LABELS,
            actions=plan.files(TRANSFER_GRID, content="features"),
            saliency=plan.files(
                TRANSFER_GRID, content="saliency", when=lambda w: w.method != "no_box"
            ),
        ),
    output:
        SVM_PREDICTIONS["transfer"],
        "results/models/{dataset}/transfer/{method}.h5",
    log:
        "results/logs/fit_transfer_svm/{dataset}/{method}.log",
    benchmark:
        "results/benchmarks/fit_transfer_svm/{dataset}/{method}.tsv"
    wildcard_constraints:
        method="|".join(SVM_METHODS),
    conda:
        ENVIRONMENT
    resources:
        **fit_transfer_svm.resources,
    params:
        job=fit_transfer_svm.job,
    shell:
        RUN
