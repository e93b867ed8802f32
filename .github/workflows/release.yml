# Builds and tests the program for three systems. A tag such as v0.2.0 also makes a release with the three programs.
name: Build and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest image, so that the program also runs on older Linux systems.
          - { os: ubuntu-22.04, name: linux-x86_64, program: gems-water }
          - { os: macos-latest, name: macos-arm64, program: gems-water }
          - { os: windows-latest, name: windows-x86_64, program: gems-water.exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      # Some tests compare files byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - name: Run every test
        if: runner.os == 'Linux'
        run: tests/run.sh
      - name: Run the tests that need no OpenGL, which these machines lack
        if: runner.os != 'Linux'
        run: cargo test --locked --lib && cargo test --locked --doc
      - run: cargo build --locked --release --bin gems-water
      # An archive keeps the program's permission to run.
      - run: tar -czf gems-water-${{ matrix.name }}.tar.gz -C target/release ${{ matrix.program }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: gems-water-${{ matrix.name }}.tar.gz

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes gems-water-*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
