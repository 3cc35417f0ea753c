import os

# These tests submit jobs, so they exist only inside `tools/slurm.sh run`, never on a site's SLURM.
collect_ignore_glob = [] if "GAZEACT_IN_TEST_SLURM" in os.environ else ["test_*.py"]
