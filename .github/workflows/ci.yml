name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  dev:
    name: ./dev ${{ matrix.command }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        command: [test, check, cross, docs]
    env:
      TAKT_OPTIMISE_TESTS: .
    steps:
      - uses: actions/checkout@v4
      - run: ./dev ${{ matrix.command }}
