# Generates the SDKs, and lints and type-checks the repository's Python, JavaScript and TypeScript.

CARGO ?= cargo
GENERATE_SDKS = $(CARGO) run --quiet -p pulumi-coder-codegen --example generate
LINT += lint-python lint-nodejs

.PHONY: generate generate-schemas generate-sdks lint-python lint-nodejs sdk-tools

generate: generate-schemas
	$(GENERATE_SDKS)

generate-schemas:
	$(CARGO) build -p pulumi-coder --bin pulumi-resource-coder --bin pulumi-resource-compute
	for name in coder compute; do \
		target/debug/pulumi-resource-$$name --schema >target/$$name.json || exit; \
		cmp -s target/$$name.json sdk/schema/$$name.json || cp target/$$name.json sdk/schema/; \
	done

generate-sdks:
	$(GENERATE_SDKS)

sdk-tools:
	bash tools/setup/sdks.sh

# Every program is called __main__, so mypy takes them one at a time.
lint-python: sdk-tools
	.tools/venv/bin/ruff check --quiet
	.tools/venv/bin/ruff format --check --quiet
	.tools/venv/bin/mypy
	for program in examples/python/*/__main__.py; do \
		.tools/venv/bin/mypy --no-error-summary $$program || exit; \
	done

lint-nodejs: sdk-tools
	node_modules/.bin/eslint --max-warnings 0
	node_modules/.bin/tsc
