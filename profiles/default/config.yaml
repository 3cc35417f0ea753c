# Cores are left out on purpose: this profile outranks one given with --profile.
rerun-incomplete: true
