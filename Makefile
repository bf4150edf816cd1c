# Every target sets up what it needs inside the checkout: tools in .tools/, binaries in target/.

SHELL := bash
export PATH := $(CURDIR)/.tools/bin:$(PATH)

LINT := lint-rust lint-go
TEST :=
BENCH := bench-builds

.PHONY: build pulumi binaries demo test test-tools lint lint-rust lint-go bench bench-builds
.NOTPARALLEL:

build: pulumi binaries

pulumi:
	bash tools/get-pulumi.sh

binaries:
	cargo build --locked --release -p pulumi-coder

include make/*.mk

demo: build
	bash tools/demo.sh target/release/pulumi-coder

test-tools:
	bash tools/get-pulumi.sh --for-tests
	for script in tools/setup/*.sh; do bash $$script || exit; done

test: test-tools $(TEST)
	cargo build --locked --workspace
	PROPTEST_RNG_SEED=1 cargo test --locked --workspace --no-fail-fast

lint: $(LINT)

lint-rust:
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings

lint-go:
	for module in tests/*/go.mod; do \
		(cd $$(dirname $$module) && go vet ./... && ! gofmt -l . | grep .) || exit; \
	done

bench: $(BENCH)

bench-builds: build test-tools
	cargo run --locked --release -p pulumi-coder-tests --bin bench-builds
