name: Test

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: python3 -m pip install numpy scipy pandas scikit-learn matplotlib seaborn ipykernel nbclient mypy
      - run: npm ci
      - name: Grade Python, which must be confined except on Windows
        env:
          OPTION: ${{ runner.os == 'Windows' && '--unconfined' || '' }}
        run: |
          lab=fixtures/own-labs/house-prices
          node dist/labgrade.js check fixtures/right/scikit_learn.py ${OPTION:+"$OPTION"}
          node dist/labgrade.js check "$lab/right/pipeline-and-grid.ipynb" --lab "$lab" ${OPTION:+"$OPTION"}
      - name: Test, and say what this system skips
        if: ${{ !cancelled() }}
        run: CI=false npx vitest run
