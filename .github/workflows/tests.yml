name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: true

jobs:
  everyday:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      # The tests read other programs' output in the default encoding, which on Windows is not UTF-8.
      PYTHONUTF8: "1"
    steps:
      # .gitattributes keeps the line endings as they are committed, on Windows too.
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - if: runner.os == 'Linux'
        run: python start.py test
      # Only the Linux image has `chromium` on its path, so the others leave out the everyday browser test.
      - if: runner.os != 'Linux'
        run: python start.py test -m "not browser and not colab and not nbgrader and not everyday" -n auto

  firefox:
    runs-on: ubuntu-latest # Its image has Firefox, geckodriver and npm.
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: python start.py test -m browser tests/site/test_firefox.py

  colab:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13" # Colab's
      - run: python start.py test -m colab
