case $url in
'') echo "No dotfiles repository is set." && exit 0 ;;
-*) fail "dotfiles: a repository's URL cannot start with a hyphen." ;;
esac
has coder || fail "dotfiles: the coder command is not on the PATH."
has git || fail "dotfiles: the image has no git; add it."
coder dotfiles --yes ${branch:+"--branch=$branch"} -- "$url"
