# The papers' methods and ours, on every data set that plays a part.

leaderboard = plan.stage(
    "leaderboard", entries=entries, intervals=settings.intervals, seed=settings.seed
)


rule leaderboard:
    """Every method, with its interval and its CPU time."""
    input:
        **leaderboard.reads(
            results=lambda w: sorted(
                {file for entry in entries(w) for file in (entry.path, entry.labels)}
            )
        ),
    output:
        renderings("leaderboard"),
    log:
        "results/logs/leaderboard.log",
    benchmark:
        "results/benchmarks/leaderboard.tsv"
    conda:
        ENVIRONMENT
    resources:
        **leaderboard.resources,
    params:
        job=leaderboard.job,
    shell:
        RUN
