PYTHON ?= python3
VENV ?= .venv
# Each different set of extras is an install of its own, which compiles only what is out of date.
# EXTRAS gives every target the same set.
extras = $(VENV)/with-$(or $(EXTRAS),$1)
TEST := all,test,clients
LINT := all,lint
DOCS := all,docs
RUN = $(VENV)/bin/python
PYTEST = $(RUN) -m pytest -q -n auto
C_FILES = $(shell find src tools bindings examples -name '*.h' -o -name '*.c')
CYTHON_FILES = $(shell find src examples -name '*.pyx' -o -name '*.pxd')
COMPILED = pyproject.toml setup.py $(filter src/%,$(C_FILES) $(CYTHON_FILES))
SANITIZERS = -fsanitize=address,undefined -fno-sanitize-recover=all
FUZZ_SECONDS ?= 600
BINDINGS = c-library install wasm npm

.PHONY: demo serve test $(BINDINGS) bindings lint docs bench test-slow sanitize installs emulate windows exhaustive fuzz clean

demo: $(VENV)/with-nothing
	@$(RUN) examples/demo.py

serve: $(call extras,serve)
	@$(RUN) -m pokereval serve --open $(ARGS)

test: $(call extras,$(TEST))
	$(PYTEST)

# One make builds all that are asked for, since they share files. The package writes their tables, from its rules.
$(BINDINGS): bindings
	@true
bindings: $(call extras,nothing)
	$(MAKE) -f bindings/Makefile $(filter $(BINDINGS),$(MAKECMDGOALS)) PYTHON=$(RUN)

lint: $(call extras,$(LINT))
	$(RUN) -m ruff check .
	$(RUN) -m ruff format --check .
	$(VENV)/bin/clang-format --dry-run -Werror $(C_FILES)
	PATH="$(abspath $(VENV))/bin:$$PATH" cython-lint $(CYTHON_FILES)
	$(RUN) -m mypy
	$(RUN) -m mypy tests/typing_cases.py

docs: $(call extras,$(DOCS))
	$(RUN) -m sphinx -q -E --fail-on-warning docs build/docs
	@echo "The manual is at build/docs/index.html"

bench: $(VENV)/with-all,test,peers
	$(RUN) -m pip install -q --disable-pip-version-check "open_spiel==2.0.2; python_version >= '3.11'"
	$(RUN) -m pytest -q benchmarks --benchmark-quiet $(ARGS)

# All that takes too long for every change. It needs Debian on x86-64, and micromamba.
# The service has no compiled code of its own, and would stop its work as too slow under the sanitizers.
test-slow: exhaustive installs emulate windows
	$(MAKE) sanitize ARGS='-m "not slow" --ignore tests/service'

exhaustive: $(call extras,$(TEST))
	$(PYTEST) -m slow

# Needs GCC on Linux. Python is not built with ASan, so its runtime is preloaded; it leaks by design at exit.
sanitize: $(call extras,$(TEST))
	CFLAGS="$(SANITIZERS)" LDFLAGS="$(SANITIZERS)" POKEREVAL_DEBUG=1 $(RUN) setup.py -q build --build-base build/sanitize \
		--build-lib build/sanitize/lib
	export CFLAGS="$(SANITIZERS) -O1 -g1" LDFLAGS="$(SANITIZERS)" \
		PYTHONPATH="$(CURDIR)/build/sanitize/lib" PYTHONMALLOC=malloc ASAN_OPTIONS=detect_leaks=0:malloc_context_size=4 \
		LD_PRELOAD="$$(gcc -print-file-name=libasan.so) $$(gcc -print-file-name=libstdc++.so)" && \
	$(RUN) -c 'import pokereval; assert "sanitize" in pokereval.__file__' && \
	$(PYTEST) --capture=sys -m "sanitize and not slow" $(ARGS)

installs:
	tools/check_installs

emulate: $(call extras,$(TEST))
	tools/check_emulated $(ARGS)

windows: $(call extras,$(TEST))
	tools/check_windows $(RUN) $(ARGS)

fuzz: $(call extras,$(TEST))
	POKEREVAL_FUZZ_SECONDS=$(FUZZ_SECONDS) $(RUN) -m pytest -q tests/test_fuzzing.py

clean:
	rm -rf $(VENV) build dist src/*.egg-info
	find src -name '*.so' -delete

$(RUN):
	$(PYTHON) -m venv $(VENV)

# The stem lists the extras to install.
$(VENV)/with-%: $(COMPILED) | $(RUN)
	@echo "Installing into $(VENV). The first time takes a minute or two."
	$(RUN) -m pip install -q --disable-pip-version-check -e ".$(filter-out [nothing],[$*])"
	@touch $@
