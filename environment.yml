# micromamba create -f environment.yml   (or: conda env create -f environment.yml)
# conda-forge gives the scientific stack; pip adds this project and what is left of pyproject.toml.
name: chapter4
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - ipywidgets
  - jupyterlab
  - matplotlib-base
  - nodejs>=18  # builds the site
  - numpy
  - pandas
  - scikit-learn
  - scipy
  - sympy
  - pip
  - pip:
      - -e .[slides]
      # for the tests
      - editables
      - hatchling
      - hypothesis
      - nbval
      - playwright
      - pyagrum
      - pytest
      - pytest-xdist
