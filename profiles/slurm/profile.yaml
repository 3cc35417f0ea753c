# See docs/cluster.md. An option on the command line outranks its line here.
__use_yte__: true
__definitions__:
  - |
    def largest_node():
        """The CPUs of the default partition's largest node. A larger job would wait for ever."""
        from subprocess import getoutput

        rows = getoutput("sinfo --noheader --exact --format '%c %P' 2>/dev/null").splitlines()
        rows = [row for row in rows if row.endswith("*")] or rows
        return max((int(row.split()[0]) for row in rows if row[:1].isdigit()), default=None)

executor: slurm
jobs: 100
retries: 2
max-threads: ?largest_node()
scheduler: greedy
latency-wait: 60 # costs nothing unless a file is late
slurm-status-command: squeue # needs no accounting database
# One query for all jobs. The plugin adds 10 s after each that finds none done.
slurm-init-seconds-before-status-checks: 2
seconds-between-status-checks: 2
