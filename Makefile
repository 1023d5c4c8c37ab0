PYTHON ?= python3
VENV ?= .venv
TEST_EXTRAS ?= all,test
LINT_EXTRAS ?= all,lint
RUN = $(VENV)/bin/python
COMPILED = pyproject.toml setup.py $(shell find src -name '*.pyx' -o -name '*.pxd' -o -name '*.h' -o -name '*.c')
# The files that exercise the kernels, which every back end must pass.
KERNEL_TESTS = $(patsubst %,tests/test_%.py,ranking showdown pots exact_equity range_equity sampling)
SANITIZERS = -fsanitize=address,undefined -fno-sanitize-recover=all
FUZZ_SECONDS ?= 600

.PHONY: demo test lint bench sanitize fuzz clean

demo: $(VENV)/with-nothing
	@$(RUN) examples/demo.py

test: $(VENV)/with-$(TEST_EXTRAS)
	$(RUN) -m pytest -q
	POKEREVAL_BACKEND=portable $(RUN) -m pytest -q $(KERNEL_TESTS)
	if [ "$$($(RUN) -c 'import pokereval; print(pokereval.backend())')" = avx2 ]; then \
		POKEREVAL_BACKEND=avx2 $(RUN) -m pytest -q tests/test_ranking.py; fi

lint: $(VENV)/with-$(LINT_EXTRAS)
	$(RUN) -m ruff check .
	$(RUN) -m ruff format --check .
	$(RUN) -m mypy

bench: $(VENV)/with-all,test,peers
	$(RUN) -m pytest -q benchmarks --benchmark-quiet $(ARGS)

# Needs GCC on Linux. Python is not built with ASan, so its runtime is preloaded; it leaks by design at exit.
sanitize: $(VENV)/with-$(TEST_EXTRAS)
	CFLAGS="$(SANITIZERS)" LDFLAGS="$(SANITIZERS)" POKEREVAL_DEBUG=1 $(RUN) setup.py -q build --build-base build/sanitize \
		--build-lib build/sanitize/lib
	export PYTHONPATH="$(CURDIR)/build/sanitize/lib" PYTHONMALLOC=malloc ASAN_OPTIONS=detect_leaks=0:malloc_context_size=4 \
		LD_PRELOAD="$$(gcc -print-file-name=libasan.so) $$(gcc -print-file-name=libstdc++.so)" && \
	$(RUN) -c 'import pokereval; assert "sanitize" in pokereval.__file__' && \
	$(RUN) -m pytest -q --capture=sys && \
	POKEREVAL_BACKEND=portable $(RUN) -m pytest -q --capture=sys $(KERNEL_TESTS)

fuzz: $(VENV)/with-$(TEST_EXTRAS)
	POKEREVAL_FUZZ_SECONDS=$(FUZZ_SECONDS) $(RUN) -m pytest -q tests/test_fuzzing.py

clean:
	rm -rf $(VENV) build dist src/*.egg-info
	find src -name '*.so' -delete

$(RUN):
	$(PYTHON) -m venv $(VENV)

# The stem lists the extras to install.
$(VENV)/with-%: $(COMPILED) | $(RUN)
	@echo "Installing into $(VENV), which takes a minute or two."
	$(RUN) -m pip install -q --disable-pip-version-check -e ".$(filter-out [nothing],[$*])"
	@touch $@
