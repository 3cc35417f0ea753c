# Cores are left out on purpose: this profile outranks one given with --profile.
rerun-incomplete: true
# Snakemake weighs every ready job each time that one ends, which can take a core of its own.
scheduler: greedy
scheduler-subsample: 100
