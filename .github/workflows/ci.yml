# The verbs of ./dev, each on a bare Debian 12. The corpus is not in the repository, so its tests count as skipped.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  URTEXT_WARNINGS_AS_ERRORS: "ON"

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        verb: [test, package, lint, sanitize, threads, cross windows, cross arm64, python, web]
    name: ${{ matrix.verb }}
    runs-on: ubuntu-latest
    container:
      image: buildpack-deps:bookworm-scm
      options: --init
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: ./dev ${{ matrix.verb }}

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: check
    runs-on: ubuntu-latest
    container: buildpack-deps:bookworm-scm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: ./dev release
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: build/release/
          if-no-files-found: error
