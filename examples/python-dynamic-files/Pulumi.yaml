name: python-dynamic-files
description: A dynamic provider in Python that manages a text file
runtime:
  name: python
  options:
    virtualenv: venv
