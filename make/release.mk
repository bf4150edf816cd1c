# Releases, and the static build. Both go to dist/, and neither removes the other's files.

MUSL_TARGET ?= $(shell uname -m)-unknown-linux-musl
STATIC = target/$(MUSL_TARGET)/release
PACK = .tools/packing/bin/python tools/release/pack.py

.PHONY: static dist dist-static packing-tools bump try-install try-archive try-git

# Runs on any Linux, Coder's Alpine image included. dist/ is deploy/Dockerfile's context.
static:
	@[ "$$(uname -s)" = Linux ] || { echo "The static build needs Linux." >&2; exit 1; }
	bash -c 'source tools/setup/lib.sh && { have musl-gcc || apt_install musl-tools; }'
	rustup target list --installed | grep -qx $(MUSL_TARGET) || rustup target add $(MUSL_TARGET)
	CC_$(subst -,_,$(MUSL_TARGET))=musl-gcc cargo build --locked --release --target $(MUSL_TARGET) -p pulumi-coder
	mkdir -p dist
	install $(STATIC)/pulumi-coder dist/pulumi-coder
	install deploy/entrypoint.sh dist/pulumi-coder-entrypoint
	dist/pulumi-coder --version

# With BINARIES=FOLDER, packs those and builds nothing.
dist: packing-tools $(if $(BINARIES),,binaries)
	$(PACK) "$(or $(BINARIES),target/release)"

dist-static: packing-tools static
	$(PACK) $(STATIC)

# The system's Python may have no pip.
packing-tools:
	[ -x .tools/packing/bin/pip ] || python3 -m venv .tools/packing

bump:
	python3 tools/release/version.py --set "$(TO)"

try-install: dist try-archive try-git

# Tries the archive that is in dist/.
try-archive: pulumi
	bash tools/try-install.sh dist/pulumi-coder-v*.tar.gz

# Tries the last commit. It starts from a copy of the compiled dependencies. In the folder itself, Cargo would take the
# commit's crates and the working tree's for each other.
try-git: pulumi
	rm -rf target/try-git
	mkdir -p target/try-git
	[ ! -d target/release ] || cp -Rp target/release target/try-git/
	rm -rf target/try-git/release/.fingerprint/pulumi-*
	bash tools/try-install.sh "file://$(CURDIR)" --target-dir "$(CURDIR)/target/try-git"
	rm -rf target/try-git
