fail() { printf '%s\n' "$1" >&2; exit 1; }
has() { command -v "$1" >/dev/null 2>&1; }
# Paths arrive quoted, so the shell has not expanded their start. Relative ones are in the home too.
in_home() {
  case $1 in
  /*) printf '%s' "$1" ;;
  '~' | '$HOME') printf '%s' "$HOME" ;;
  '~/'* | '$HOME/'*) printf '%s' "$HOME/${1#*/}" ;;
  *) printf '%s' "$HOME/$1" ;;
  esac
}
