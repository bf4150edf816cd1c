#!/usr/bin/env bash
# Real Terraform with a few providers, and the driver that plays Coder's built-in provisioner.
set -euo pipefail
# shellcheck source=tools/setup/lib.sh
source tools/setup/lib.sh

conda_env "$TOOLS/terraform" terraform terraform-provider-null terraform-provider-random \
  terraform-provider-local terraform-provider-docker
go -C tests/terraform-driver build -buildvcs=false -o "$TOOLS/bin/terraform-driver" .
