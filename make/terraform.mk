# The static build, which runs on any Linux, Coder's Alpine image included. dist/ is deploy/Dockerfile's context.

MUSL_TARGET ?= $(shell uname -m)-unknown-linux-musl

.PHONY: static
static:
	@[ "$$(uname -s)" = Linux ] || { echo "The static build needs Linux." >&2; exit 1; }
	bash -c 'source tools/setup/lib.sh && { have musl-gcc || apt_install musl-tools; }'
	rustup target list --installed | grep -qx $(MUSL_TARGET) || rustup target add $(MUSL_TARGET)
	CC_$(subst -,_,$(MUSL_TARGET))=musl-gcc cargo build --locked --release --target $(MUSL_TARGET) -p pulumi-coder --bin pulumi-coder
	mkdir -p dist
	install target/$(MUSL_TARGET)/release/pulumi-coder dist/pulumi-coder
	install deploy/entrypoint.sh dist/pulumi-coder-entrypoint
	dist/pulumi-coder --version
