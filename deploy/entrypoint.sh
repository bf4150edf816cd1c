#!/usr/bin/env bash
# Runs `coder` with these arguments, and beside it a pulumi-coder server that keeps builds warm.
set -euo pipefail

folder=$(mktemp -d)
export PULUMI_CODER_SOCKET="$folder/runner.sock"
coder=$$

(
  # Coder's settings hold its database password. They stay with Coder.
  unset "${!CODER_@}"
  # Builds go on without the server, only more slowly, so it is started again for as long as Coder lives.
  while kill -0 "$coder" 2>/dev/null; do
    env -u PULUMI_CODER_SOCKET pulumi-coder serve --listen "$PULUMI_CODER_SOCKET" &
    server=$!
    while kill -0 "$coder" 2>/dev/null && kill -0 "$server" 2>/dev/null; do sleep 1; done
    kill "$server" 2>/dev/null || true
    wait "$server" || true
  done
  rm -rf "$folder"
) &

# Coder takes this process's place, so that it gets the container's signals and can finish its builds.
exec coder "$@"
