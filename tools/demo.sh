#!/usr/bin/env bash
# Takes the `local` starter through a workspace's whole life, in .tools/demo. Its argument is the binary to use.
set -euo pipefail
demo=${DEMO_FOLDER:-$PWD/.tools/demo}
binary=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
export PULUMI_CODER_HOME=${PULUMI_CODER_HOME:-$demo/home}

step() {
  printf '\n\033[1m$ pulumi-coder %s\033[0m\n' "$*"
  "$binary" "$@"
}

mkdir -p "$demo"
cd "$demo"
# An earlier demo may have been cut short.
"$binary" delete hello >/dev/null
rm -rf hello

step new local hello --language python
step check hello
step start hello -p editor=vim --var "home_root=$demo/homes"
echo "my work" >"$(echo homes/*/home)/notes.txt"
step stop hello
printf '\nThe home outlives the stop: %s holds "%s".\n' homes/*/home/notes.txt "$(cat homes/*/home/notes.txt)"
step delete hello
