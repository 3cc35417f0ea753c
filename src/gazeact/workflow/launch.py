"""Runs a job under any interpreter: `python -P launch.py`, with the arguments of `job.py`.

Only gazeact comes from where this file lies. Its neighbours there would hide a conda environment's
libraries, so that folder stays off the path.
"""

import runpy
import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from pathlib import Path

if __name__ == "__main__":
    spec = PathFinder.find_spec("gazeact", [str(Path(__file__).parents[2])])
    assert spec and spec.loader
    sys.modules["gazeact"] = module_from_spec(spec)
    spec.loader.exec_module(sys.modules["gazeact"])
    runpy.run_module("gazeact.workflow.job", run_name="__main__")
