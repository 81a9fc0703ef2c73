# The tests and the linters.

# Debian's, which sees the packages below.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)

test.packages += $(build.packages) libcmocka-dev python3-pytest python3-pytest-xdist python3-numpy python3-scipy
lint.packages += $(libpd.packages) libcmocka-dev clang-format clang-tidy flake8 mypy shellcheck

# What the tests run besides the staged library. Other files in mk/ add to it.
test.programs += build/tables $(patsubst tests/%.c, build/%, $(wildcard tests/unit/*.c))

.PHONY: test test-programs lint lint-needs format
test: ## run every test; TESTS= takes pytest's arguments
	@scripts/need-packages $(test.packages)
	@$(MAKE) --no-print-directory stage test-programs
	$(PYTHON) -m pytest -n auto $(TESTS)

.SECONDEXPANSION:
test-programs: $$(test.programs)

floor.objects = $(call objects.of, $(wildcard externals/dsp/*.c externals/models/*.c))
build/unit/%: tests/unit/%.c $(floor.objects) $(headers) $(wildcard tests/unit/*.h)
	@mkdir -p $(@D)
	$(CC) $(library.cflags) -Iexternals -o $@ $< $(floor.objects) -lcmocka -lm

build/tables: tests/tools/tables.c $(setup.source) $(recipe.objects) $(headers)
	@$(CC) $(library.cflags) -O0 -Iexternals $(call object.list, $(recipe.sources)) -o $@ $(filter-out %.h, $^) -lm

# Other files in mk/ add the flags that their programs need.
lint.cflags += -std=c11 -Iexternals -Iexternals/pd $(libpd.cflags) $(one.binary.cflags)
lint.needs += $(pd.source)
lint.c = $(shell git ls-files -co --exclude-standard '*.c' '*.h')

lint: ## run the linters
	@scripts/need-packages $(lint.packages)
	@$(MAKE) -s lint-needs
	@clang-format --dry-run --Werror $(lint.c)
	@printf '%s\n' $(filter-out $(lint.skipped), $(filter %.c, $(lint.c))) | xargs -P 2 -I {} clang-tidy --quiet {} -- $(lint.cflags)
	flake8 tests tools
	mypy
	shellcheck .ci/run $(filter-out %.pd, $(wildcard scripts/*))
	@$(MAKE) --no-print-directory web-lint

lint-needs: $$(lint.needs)

format: ## format the C sources
	@clang-format -i $(lint.c)
