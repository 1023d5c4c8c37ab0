# Builds the C library and the WebAssembly module. Run it from the project's root, with a PYTHON that has the package:
# `make c-library` and `make wasm` there do so. CC must be GCC or Clang, and may be a cross-compiler.
PYTHON ?= python3
BUILD ?= build
WASM_CC ?= clang

KERNELS = src/pokereval/_native/kernels
RANKING = $(KERNELS)/ranking/ranking.c
SOURCES = $(RANKING) $(wildcard $(KERNELS)/*.h $(KERNELS)/*/*.h bindings/*.h) bindings/Makefile
TABLES = $(BUILD)/bindings/tables.h
OBJECTS = $(addprefix $(BUILD)/bindings/,pokereval.o AVX512.o AVX2.o NEON.o)
# With a section for each table, a linker can leave Omaha's out of a program that ranks only Hold'em.
FLAGS = -std=c11 -O3 -fvisibility=hidden -ffunction-sections -fdata-sections -Wall $(if $(POKEREVAL_STRICT),-Werror) \
	-DPE_ONLY_FIVE_PLAYING -I$(KERNELS) -I$(BUILD)/bindings

TARGET := $(shell $(CC) -dumpmachine 2>/dev/null)
SHARED = libpokereval.so
LINKING = -shared -Wl,-soname,$(SHARED)
ifneq ($(findstring darwin,$(TARGET)),)
SHARED = libpokereval.dylib
LINKING = -dynamiclib -install_name @rpath/$(SHARED)
else ifneq ($(findstring mingw,$(TARGET)),)
SHARED = pokereval.dll
LINKING = -shared -static-libgcc -Wl,--exclude-symbols,pe_rank_rows_avx512:pe_rank_rows_avx2:pe_rank_rows_portable
# GCC for Windows can spill a 32-byte vector to a stack that it has aligned to 16, so the assembler is told not to assume.
NATIVE_FLAGS = -Wa,-muse-unaligned-vector-move
endif

.PHONY: c-library wasm always
.DELETE_ON_ERROR:

c-library: $(addprefix $(BUILD)/c/,pokereval.h libpokereval.a $(SHARED))

wasm: $(addprefix $(BUILD)/wasm/,pokereval.mjs pokereval.wasm)

# Each file is rewritten only when its settings change, which compiles again what depends on it.
$(BUILD)/bindings/native.txt: SETTINGS = $(CC) $(TARGET) $(CFLAGS) $(LDFLAGS)
$(BUILD)/bindings/wasm.txt: SETTINGS = $(WASM_CC)
$(BUILD)/bindings/native.txt $(BUILD)/bindings/wasm.txt: always | $(BUILD)/bindings
	@echo '$(SETTINGS)' | cmp -s - $@ || echo '$(SETTINGS)' >$@

$(TABLES): bindings/write_tables.py $(wildcard src/pokereval/_rules/*.py src/pokereval/_ranking/*.py) | $(BUILD)/bindings
	$(PYTHON) $< $@

$(BUILD)/bindings/pokereval.o: bindings/pokereval.c $(SOURCES) $(TABLES) $(BUILD)/bindings/native.txt
	$(CC) $(FLAGS) $(NATIVE_FLAGS) -fPIC $(CFLAGS) -c $< -o $@

# A back end that the target cannot run compiles to nothing.
$(BUILD)/bindings/%.o: $(SOURCES) $(BUILD)/bindings/native.txt
	$(CC) $(FLAGS) $(NATIVE_FLAGS) -fPIC $(CFLAGS) -DPE_BACKEND_$* -c $< -o $@

$(BUILD)/c/libpokereval.a: $(OBJECTS) | $(BUILD)/c
	rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/c/$(SHARED): $(OBJECTS) | $(BUILD)/c
	$(CC) $(LINKING) $(LDFLAGS) $^ -o $@

$(BUILD)/c/pokereval.h: bindings/pokereval.h | $(BUILD)/c
	cp $< $@

WASM_FLAGS = --target=wasm32 -ffreestanding -nostdlib -msimd128 -mbulk-memory $(FLAGS)

$(BUILD)/bindings/WASM.o: $(SOURCES) $(BUILD)/bindings/wasm.txt
	$(WASM_CC) $(WASM_FLAGS) -DPE_BACKEND_WASM -c $< -o $@

# The stack comes first, so that an overflow traps and does not write over the tables.
$(BUILD)/wasm/pokereval.wasm: bindings/pokereval.c $(BUILD)/bindings/WASM.o $(TABLES) | $(BUILD)/wasm
	$(WASM_CC) $(WASM_FLAGS) -Wl,--no-entry,--export-dynamic,--stack-first,--strip-all $(filter %.c %.o,$^) -o $@

$(BUILD)/wasm/pokereval.mjs: bindings/pokereval.mjs | $(BUILD)/wasm
	cp $< $@

$(BUILD)/bindings $(BUILD)/c $(BUILD)/wasm:
	mkdir -p $@
