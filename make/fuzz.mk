# Every test whose name starts with `fuzz_` runs briefly in `make test`, and at length here.
FUZZ_CASES ?= 20000
FUZZ := cargo test --locked --workspace --tests --no-fail-fast

# The limit on memory makes an input that needs 2 GiB a failure. The compiler may need more, so it runs first.
.PHONY: fuzz
fuzz:
	$(FUZZ) --no-run
	ulimit -d 2097152 && PROPTEST_CASES=$(FUZZ_CASES) $(FUZZ) fuzz_
