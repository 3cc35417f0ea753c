# Trained networks applied to clips.

dense_maps = plan.stage(
    "dense_maps", stride=settings.maps.stride, device=settings.device, precision=settings.precision
)


rule dense_maps:
    """Map every frame, at a stride."""
    input:
        **dense_maps.reads(frames=FRAMES, model=plan.files(NETWORK, dataset=plan.trained_on)),
    output:
        MAPS,
    log:
        "results/logs/dense_maps/{dataset}/{network}/{batch}.log",
    benchmark:
        "results/benchmarks/dense_maps/{dataset}/{network}/{batch}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **dense_maps.resources,
    params:
        job=dense_maps.job,
    shell:
        RUN


grid = plan.stage(
    "grid", grid=settings.maps.grid, device=settings.device, precision=settings.precision
)


rule grid:
    """Classify the cuboids on the thesis's grid."""
    input:
        **grid.reads(frames=FRAMES, model=plan.files(NETWORK, dataset=plan.trained_on)),
    output:
        GRID,
    log:
        "results/logs/grid/{dataset}/{network}/{batch}.log",
    benchmark:
        "results/benchmarks/grid/{dataset}/{network}/{batch}.tsv"
    conda:
        ENVIRONMENT
    resources:
        **grid.resources,
    params:
        job=grid.job,
    shell:
        RUN
