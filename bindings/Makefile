# Builds the C library, the WebAssembly module and the package for npm. Run it from the project's root, with a PYTHON that
# has the package, as the targets of the same names there do. CC must be GCC or Clang, and may be a cross-compiler.
PYTHON ?= python3
BUILD ?= build
WASM_CC ?= clang
PREFIX ?= /usr/local
INCLUDEDIR ?= $(PREFIX)/include
LIBDIR ?= $(PREFIX)/lib

KERNELS = src/pokereval/_native/kernels
HEADERS = $(wildcard $(KERNELS)/*.h $(KERNELS)/*/*.h bindings/*.h bindings/c/*.h) bindings/Makefile
RULES = $(shell find bindings src/pokereval -name '*.py' -o -name '*.pyx' -o -name '*.npy')
VERSION = $(shell cut -d '"' -f 2 src/pokereval/_version.py)
CALLS = ranking hands showdown equity deal errors
FAMILIES = ranking/playing equity/counting equity/against
GROUPS = holdem omaha names lanes levels
# As in setup.py, every machine must round alike. With a section for each table, a linker can leave out those not used.
FLAGS = -std=c11 -O3 -ffp-contract=off -fvisibility=hidden -ffunction-sections -fdata-sections -Wall \
	$(if $(POKEREVAL_STRICT),-Werror) -DPE_FOR_BINDINGS -I$(KERNELS) -Ibindings -Ibindings/c

.PHONY: c-library install wasm npm always
.DELETE_ON_ERROR:
.SECONDEXPANSION:
.SECONDARY:

# The file is rewritten only when its settings change, which compiles again what depends on it.
%/settings.txt: always
	@mkdir -p $(@D)
	@echo '$(SETTINGS)' | cmp -s - $@ || echo '$(SETTINGS)' >$@

$(BUILD)/bindings/%/tables.h: $(RULES)
	@mkdir -p $(@D)
	$(PYTHON) bindings/write_tables.py $* $(@D)

# ---- The C library

TARGET := $(shell $(CC) -dumpmachine 2>/dev/null)
SHARED = libpokereval.so
SHARED_DIR = $(LIBDIR)
LINKING = -shared -Wl,-soname,$(SHARED)
ifneq ($(findstring darwin,$(TARGET)),)
SHARED = libpokereval.dylib
LINKING = -dynamiclib -install_name @rpath/$(SHARED)
else ifneq ($(findstring mingw,$(TARGET))$(findstring windows-gnu,$(TARGET)),)
SHARED = pokereval.dll
SHARED_DIR = $(PREFIX)/bin
LINKING = -shared -static-libgcc
endif
ifneq ($(findstring mingw,$(TARGET)),)
# GCC for Windows can spill a 32-byte vector to a stack that it has aligned to 16, so the assembler is told not to assume.
ALIGNMENT = -Wa,-muse-unaligned-vector-move
endif

NATIVE = $(BUILD)/bindings/native
NATIVE_CC = $(CC) $(FLAGS) $(ALIGNMENT) -fPIC -I$(NATIVE) $(CFLAGS)
NATIVE_NEEDS = $(HEADERS) $(NATIVE)/settings.txt
# A back end that the target cannot run compiles to nothing. c/ranking.c holds the portable one's ranking.
NATIVE_KERNELS = $(foreach backend,AVX2 NEON PORTABLE,$(FAMILIES:%=%.$(backend))) \
	$(addprefix ranking/ranking.,AVX512 AVX2 NEON) backends/dispatch.PORTABLE
NATIVE_OBJECTS = $(NATIVE_KERNELS:%=$(NATIVE)/kernels/%.o) $(patsubst %,$(NATIVE)/%.o,$(CALLS) back_end) \
	$(patsubst %,$(NATIVE)/%.tables.o,$(GROUPS) heads_up)

c-library: $(addprefix $(BUILD)/c/,pokereval.h libpokereval.a $(SHARED))

$(NATIVE)/settings.txt: SETTINGS = $(CC) $(TARGET) $(CFLAGS) $(LDFLAGS)

# The stem is a source and a back end, such as equity/counting.AVX2.
$(NATIVE)/kernels/%.o: $(KERNELS)/$$(basename $$*).c $(NATIVE_NEEDS)
	@mkdir -p $(@D)
	$(NATIVE_CC) -DPE_BACKEND_$(subst .,,$(suffix $*)) -c $< -o $@

$(NATIVE)/%.o: bindings/c/%.c $(KERNELS)/ranking/ranking.c $(NATIVE)/tables.h $(NATIVE_NEEDS)
	$(NATIVE_CC) -c $< -o $@

$(NATIVE)/%.tables.o: $(NATIVE)/tables.h $(NATIVE)/settings.txt
	$(NATIVE_CC) -c $(NATIVE)/$*.c -o $@

$(BUILD)/c/pokereval.h: bindings/pokereval.h
	@mkdir -p $(@D)
	cp $< $@

$(BUILD)/c/libpokereval.a: $(NATIVE_OBJECTS) | $(BUILD)/c/pokereval.h
	rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/c/$(SHARED): $(NATIVE_OBJECTS) | $(BUILD)/c/pokereval.h
	$(CC) $(LINKING) $(LDFLAGS) $^ -o $@

PC_FILE = $(DESTDIR)$(LIBDIR)/pkgconfig/pokereval.pc

install: c-library
	@for folder in "$(INCLUDEDIR)" "$(LIBDIR)" "$(SHARED_DIR)"; do case "$$folder" in /*) ;; *) \
		echo "cannot install to $$folder: give a path that starts with /, and write \$$HOME for ~" >&2; exit 1;; esac; done
	install -d "$(DESTDIR)$(INCLUDEDIR)" "$(DESTDIR)$(LIBDIR)/pkgconfig" "$(DESTDIR)$(SHARED_DIR)"
	install -m 644 $(BUILD)/c/pokereval.h "$(DESTDIR)$(INCLUDEDIR)"
	install -m 644 $(BUILD)/c/libpokereval.a "$(DESTDIR)$(LIBDIR)"
	install -m 755 $(BUILD)/c/$(SHARED) "$(DESTDIR)$(SHARED_DIR)"
	printf 'includedir=%s\nlibdir=%s\n' "$(INCLUDEDIR)" "$(LIBDIR)" | sed "s/[ #']/\\\\&/g" >"$(PC_FILE)"
	sed 's/@VERSION@/$(VERSION)/' bindings/pokereval.pc.in >>"$(PC_FILE)"
	chmod 644 "$(PC_FILE)"

# ---- WebAssembly and JavaScript

WASM = $(BUILD)/bindings/wasm
# Optimising at link time drops the parts of the kernels that no call here reaches, which are over a quarter of the code.
WASM_COMPILE = $(WASM_CC) --target=wasm32 -ffreestanding -msimd128 -mbulk-memory -flto $(FLAGS) -I$(WASM)
JAVASCRIPT = $(wildcard bindings/js/*.mjs)
WASM_NEEDS = $(HEADERS) $(WASM)/settings.txt
WASM_OBJECTS = $(patsubst %,$(WASM)/kernels/%.o,ranking/ranking $(FAMILIES)) $(patsubst %,$(WASM)/%.o,$(CALLS) unpack)
# The stack comes first, so that an overflow traps and does not write over the tables. With no -O here, Clang does not
# run any wasm-opt that it finds, so the module is the same on every machine.
WASM_LINK = $(WASM_CC) --target=wasm32 -nostdlib -Wl,--no-entry,--strip-debug,--stack-first,-z,stack-size=131072

SCRIPTS = holdem.mjs holdem.d.mts pokereval.mjs pokereval.d.mts

wasm: $(addprefix $(BUILD)/wasm/,pokereval.wasm $(SCRIPTS))

$(WASM)/settings.txt: SETTINGS = $(WASM_CC)

$(WASM)/kernels/%.o: $(KERNELS)/%.c $(WASM_NEEDS)
	@mkdir -p $(@D)
	$(WASM_COMPILE) -DPE_BACKEND_WASM -c $< -o $@

$(WASM)/%.o: bindings/c/%.c $(KERNELS)/ranking/ranking.c $(WASM)/tables.h $(WASM_NEEDS)
	$(WASM_COMPILE) -c $< -o $@

$(WASM)/%.tables.o: $(WASM)/tables.h $(WASM)/settings.txt
	$(WASM_COMPILE) -c $(WASM)/$*.c -o $@

$(WASM)/%.lent.o: $(WASM)/tables.h $(WASM)/settings.txt
	$(WASM_COMPILE) -DPE_LENT_TEXT -c $(WASM)/$*.c -o $@

$(BUILD)/wasm/pokereval.wasm: $(WASM_OBJECTS) $(GROUPS:%=$(WASM)/%.tables.o)
	@mkdir -p $(@D)
	$(WASM_LINK) -Wl,--export-dynamic $^ -o $@

# JavaScript holds this module, and each group of tables apart, so that a bundler can drop those that are not used.
# It exports just the names that JavaScript reads.
$(WASM)/code.wasm: $(WASM_OBJECTS) $(GROUPS:%=$(WASM)/%.lent.o) $(JAVASCRIPT)
	$(WASM_LINK) $$(grep -oh 'wasm\.p[a-z_]*' $(JAVASCRIPT) | sort -u | sed 's/wasm./-Wl,--export=/') $(filter %.o,$^) -o $@

# A pattern rule makes all its targets in one run.
$(addprefix $(BUILD)/%/,$(SCRIPTS)): $(WASM)/code.wasm $(wildcard bindings/js/*)
	@mkdir -p $(@D)
	$(PYTHON) bindings/write_javascript.py $(WASM) $(@D)

npm: $(BUILD)/npm/pokereval-$(VERSION).tgz

$(BUILD)/npm/pokereval-$(VERSION).tgz: $(addprefix $(BUILD)/wasm/,$(SCRIPTS)) LICENSE
	rm -rf $(BUILD)/npm
	mkdir -p $(BUILD)/npm/package
	cp $^ $(BUILD)/npm/package
	sed 's|@VERSION@|$(VERSION)|' bindings/js/package.json.in >$(BUILD)/npm/package/package.json
	cd $(BUILD)/npm && npm pack --loglevel warn --no-update-notifier ./package
