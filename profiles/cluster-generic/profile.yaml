# For another scheduler, copy this folder and rewrite the three commands. See docs/cluster.md.
executor: cluster-generic
cluster-generic-submit-cmd: submit.py # Snakemake finds a bare file name in this folder
cluster-generic-status-cmd: status.sh
cluster-generic-cancel-cmd: scancel
jobs: 100
retries: 2
scheduler: greedy
latency-wait: 60 # costs nothing unless a file is late
seconds-between-status-checks: 2
max-status-checks-per-second: 5 # each is one call of status.sh
