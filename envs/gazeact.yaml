# What jobs import. gazeact itself comes from the installation that starts the run.
channels:
  - conda-forge
dependencies:
  - python >=3.11,<3.14
  - av >=14
  - h5py >=3.11
  - huggingface_hub >=1
  - matplotlib-base >=3.9
  - numba >=0.61
  - numpy >=2
  - pandas >=2.2
  - pillow >=10.1
  - py-opencv >=4.10 headless*
  - pydantic >=2.9,<3
  - python-isal >=1.6
  - pytorch >=2.6
  - pyyaml >=6
  - safetensors >=0.4
  - scikit-learn >=1.5
  - scipy >=1.13
  - threadpoolctl >=3
  - tqdm >=4.66
variables:
  PYTHONNOUSERSITE: "1"
