name: lsalab
channels:
  - conda-forge
  - nodefaults
dependencies:
  # On macOS 13 and Intel Macs, ONNX Runtime has no wheel for Python 3.14.
  - python>=3.11,<3.14
  - ipywidgets>=8.1
  - jupyterlab>=4.4
  - matplotlib-base>=3.10
  - numpy>=2.2
  - pandas>=2.2.2
  - scipy>=1.17
  - pip
  - pip:
      # lsalab itself, with rouge-score and the other packages in pyproject.toml
      - -e .[dev,dask,parquet,semantic]
