# Lints the dependencies, the shell scripts and the workflows.

LINT += lint-dependencies lint-shell lint-workflows
LINTERS ?= $(CURDIR)/.tools/linters/bin
WITH_LINTERS = PATH="$(LINTERS):$$PATH"

.PHONY: linters lint-dependencies lint-shell lint-workflows audit

linters:
	bash tools/get-linters.sh

lint-dependencies: linters
	$(WITH_LINTERS) cargo deny --locked check licenses bans sources

# The components' scripts are fragments, whose variables the provider sets above them.
lint-shell: linters
	$(WITH_LINTERS) shellcheck --external-sources .ci/run $$(find deploy tools tests src/provider/src/bootstrap -name '*.sh')
	$(WITH_LINTERS) shellcheck --shell sh --severity warning --exclude SC2088,SC2154 src/provider/src/components/*.sh

lint-workflows: linters
	$(WITH_LINTERS) actionlint .github/workflows/*.yml

# Not part of `lint`: it fetches RustSec's database from GitHub, and its answer changes with no commit.
audit: linters
	$(WITH_LINTERS) cargo deny --locked check advisories
