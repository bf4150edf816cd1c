# Turns a tag such as v1.2.3 into a draft release. See docs/installing.md.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  version:
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: python3 tools/release/version.py --tag "$GITHUB_REF_NAME"

  ci:
    needs: version
    uses: ./.github/workflows/ci.yml

  pack:
    needs: version
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-amd64, runner: ubuntu-24.04, target: dist-static }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm, target: dist-static }
          - { platform: darwin-amd64, runner: macos-15-intel, target: dist }
          - { platform: darwin-arm64, runner: macos-15, target: dist }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes musl-tools
      - run: make ${{ matrix.target }}
      - run: make try-archive
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: dist/*-${{ matrix.platform }}.tar.gz
          if-no-files-found: error
      # They are the same on every platform.
      - if: matrix.platform == 'linux-amd64'
        uses: actions/upload-artifact@v4
        with:
          name: sdks
          path: |
            dist/*.whl
            dist/*.tgz
            dist/*.crate
          if-no-files-found: error

  publish:
    needs: [ci, pack]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: sha256sum pulumi* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
