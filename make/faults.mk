# The fault campaign of docs/faults.md. COUNT, SEED, JOBS, ONLY and ATTEMPT set its options.

.PHONY: faults
faults: build test-tools
	cargo run --locked --release -p pulumi-coder-tests --bin faults -- \
		$(COUNT:%=--count %) $(SEED:%=--seed %) $(JOBS:%=--jobs %) $(ONLY:%=--only %) $(ATTEMPT:%=--attempt %)
