[ -n "$url" ] || { echo "No repository is set." && exit 0; }
target=$(in_home "$repo_dir")
if [ -e "$target" ] && [ -n "$(ls -A "$target")" ]; then
  printf '%s is not empty, so it is left as it is.\n' "$target"
  exit 0
fi
has git || fail "git-clone: the image has no git; add it."
clone() { git clone ${branch:+"--branch=$branch"} ${depth:+"--depth=$depth"} -- "$url" "$1"; }
if [ -d "$target" ]; then
  # An empty folder may be a mount point, which cannot be replaced.
  clone "$target"
else
  # It is cloned aside, or the next start would take an interrupted clone for the user's work.
  mkdir -p "${target%/*}/"
  work=$(mktemp -d "${target%/*}/.clone.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  clone "$work/repository"
  mv "$work/repository" "$target"
fi
printf 'Cloned into %s.\n' "$target"
