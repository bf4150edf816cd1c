#!/usr/bin/env bash
# Installs what the systemd units are checked with.
set -euo pipefail
source tools/setup/lib.sh

have systemd-analyze || apt_install systemd
