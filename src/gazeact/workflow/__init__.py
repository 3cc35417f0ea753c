"""What the Snakemake workflow needs beyond the science: plans, change detection and jobs."""
