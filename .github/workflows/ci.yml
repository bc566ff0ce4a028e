name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  CCACHE_DIR: ${{ github.workspace }}/build/ccache
  CCACHE_MAXSIZE: 1G

jobs:
  dev:
    name: ./dev ${{ matrix.command }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        command: [test, check, cross, docs]
    env:
      TAKT_OPTIMISE_TESTS: .
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: build/ccache
          key: ccache-${{ matrix.command }}-${{ github.sha }}
          restore-keys: ccache-${{ matrix.command }}-
      - run: CCACHE_DIR=$PWD/build/ccache ./dev ${{ matrix.command }}

  native:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: MSVC, system: windows-latest, compiler: cl, shared: "OFF" }
          - { name: MSVC DLL, system: windows-latest, compiler: cl, shared: "ON" }
          - { name: clang-cl, system: windows-latest, compiler: clang-cl, shared: "OFF" }
          - { name: macOS, system: macos-latest, compiler: clang++, shared: "OFF" }
    env:
      MACOSX_DEPLOYMENT_TARGET: "14.0"
    steps:
      - uses: actions/checkout@v4
      - if: runner.os == 'Windows'
        uses: ilammy/msvc-dev-cmd@v1
      - if: runner.os == 'Windows'
        shell: pwsh
        run: >-
          choco install -y ccache ninja
          && vcpkg install --classic --triplet x64-windows-static-md nlohmann-json pugixml cli11 fast-float
          && echo "CMAKE_PREFIX_PATH=$env:VCPKG_INSTALLATION_ROOT/installed/x64-windows-static-md" >> $env:GITHUB_ENV
      - if: runner.os == 'macOS'
        run: brew install ccache ninja nlohmann-json pugixml cli11 fast_float
      - uses: actions/cache@v4
        with:
          path: build/ccache
          key: ccache-${{ matrix.name }}-${{ github.sha }}
          restore-keys: ccache-${{ matrix.name }}-
      - name: Build the libraries and the scene
        run: >-
          cmake -S tests/cross/project -B build/scene -G Ninja -DCMAKE_BUILD_TYPE=Release
          -DCMAKE_CXX_COMPILER=${{ matrix.compiler }} -DCMAKE_CXX_COMPILER_LAUNCHER=ccache
          -DBUILD_SHARED_LIBS=${{ matrix.shared }} -DTAKT_FETCH_XXHASH=ON -DTAKT_WERROR=OFF
          && cmake --build build/scene --target cross_scene cross_all
      - name: Reach the recorded hash
        working-directory: build/scene
        run: ./cross_scene write scene && ./cross_scene read scene && ctest --output-on-failure
