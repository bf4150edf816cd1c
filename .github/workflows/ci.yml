name: CI

on:
  push:
    branches: [main]
  pull_request:
  # For advisories, which appear with no commit.
  schedule:
    - cron: "17 5 * * 1"
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    # The tests start Docker, Podman, LXD and a Kubernetes node from Debian's packages, as root. Their storage goes in
    # /tmp, which must not be an overlay.
    container:
      image: rust:1.95-bookworm
      options: --privileged --init
      volumes:
        - /tmp
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends python3-venv
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: tools/pulumi/go.mod
          cache-dependency-path: "**/go.sum"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run

  advisories:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: make audit
