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
          # A program needs the glibc that it was linked with, and Gradescope's default image is Ubuntu 22.04.
          - { os: ubuntu-24.04, container: "ubuntu:22.04", name: linux-x86_64, program: gems-water }
          - { os: macos-latest, name: macos-arm64, program: gems-water }
          - { os: windows-latest, name: windows-x86_64, program: gems-water.exe }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    steps:
      - name: Install a linker and rustup, which the container lacks
        if: matrix.container
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates curl gcc git libc6-dev
          curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - name: Run the tests that need no OpenGL
        run: |
          cargo test --locked --lib -- model:: shader:: support::
          cargo test --locked --doc
      - name: Put the Visual C++ runtime inside the program, since a fresh Windows may lack it
        if: runner.os == 'Windows'
        run: echo "RUSTFLAGS=-C target-feature=+crt-static" >> "$GITHUB_ENV"
      - run: cargo build --locked --release --bin gems-water
      # An archive keeps the program's permission to run.
      - run: tar -czf gems-water-${{ matrix.name }}.tar.gz -C target/release ${{ matrix.program }}
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.name }}
          path: gems-water-${{ matrix.name }}.tar.gz

  # The tests use Debian's own Chromium and engines.
  test:
    runs-on: ubuntu-24.04
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v5
      - run: tests/run.sh

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [build, test]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes gems-water-*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
