#!/usr/bin/env bash
# Installs what the agents' bootstrap scripts and the components' scripts are tested with.
set -euo pipefail
source tools/setup/lib.sh

apt_install busybox curl git wget
if have micromamba; then conda_env "$TOOLS/powershell" powershell; fi
