# The recommended saliency models: a backbone's features, and a readout trained on them.

from gazeact.config.recommended import EVERY

ours = settings.recommended

encode_keys = plan.stage(
    "encode_keys",
    source=lambda w: plan.source(w.dataset),
    backbone=backbone_settings,
    still=lambda w: w.dataset in plan.image_sets,
    device=settings.device,
    precision=settings.precision,
    watch=plan.watch_videos,
)


rule encode_keys:
    """Run the backbone on key frames."""
    input:
        **encode_keys.reads(generated=plan.generated, weights=WEIGHTS.format(role="backbone")),
    output:
        KEYS,
    log:
        "results/logs/encode_keys/{dataset}/{batch}.log",
    benchmark:
        "results/benchmarks/encode_keys/{dataset}/{batch}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **encode_keys.resources,
    params:
        job=encode_keys.job,
    shell:
        RUN


train_readout = plan.stage(
    "train_readout",
    supervision=lambda w: plan.supervision(w.dataset),
    backbone=backbone_settings,
    still=lambda w: w.dataset in plan.image_sets,
    readout=readout_settings,
    precision=settings.precision,
    seed=settings.seed,
)


rule train_readout:
    """Teach the readout with gaze."""
    input:
        **train_readout.reads(
            key_frames=plan.files(KEYS, split="train"),
            frames=plan.files(FRAMES, split="train"),
            points=plan.files(POINTS, split="train"),
            weights=WEIGHTS.format(role="backbone"),
            start=plan.files(READOUT, dataset=lambda w: plan.readout_start(w.dataset)),
        ),
    output:
        READOUT,
    log:
        "results/logs/train_readout/{dataset}.log",
    benchmark:
        "results/benchmarks/train_readout/{dataset}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **train_readout.resources,
    params:
        job=train_readout.job,
    shell:
        RUN


readout_maps = plan.stage(
    "readout_maps",
    source=lambda w: plan.source(w.dataset),
    every=EVERY,
    device=settings.device,
    precision=settings.precision,
    watch=plan.watch_videos,
)


rule readout_maps:
    """Map every frame, as `gazeact saliency` does."""
    input:
        **readout_maps.reads(
            generated=plan.generated, model=READOUT, weights=WEIGHTS.format(role="backbone")
        ),
    output:
        MAPS.replace("{network}", "recommended"),
    log:
        "results/logs/readout_maps/{dataset}/{batch}.log",
    benchmark:
        "results/benchmarks/readout_maps/{dataset}/{batch}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **readout_maps.resources,
    params:
        job=readout_maps.job,
    shell:
        RUN


publish = plan.stage("publish")


rule publish:
    """Name the recommended saliency model of a part."""
    input:
        **publish.reads(model=plan.files(READOUT, dataset=lambda w: plan.playing(w.part))),
    output:
        "results/models/{part}.safetensors",
    log:
        "results/logs/publish/{part}.log",
    benchmark:
        "results/benchmarks/publish/{part}.tsv"
    wildcard_constraints:
        part="video_saliency|image_saliency",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        **publish.resources,
    params:
        job=publish.job,
    shell:
        RUN
