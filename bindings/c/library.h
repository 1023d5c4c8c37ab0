/* What every file of the library starts with: the public declarations, the kernels in use, and the tables. */
#ifndef PE_LIBRARY_H
#define PE_LIBRARY_H

#ifdef _WIN32
#define POKEREVAL_API __declspec(dllexport)
#else
#define POKEREVAL_API __attribute__((visibility("default")))
#endif
#include "pokereval.h"

#include "equity/match_ups.h"
#include "kernels.h"

#ifdef __wasm__
PE_EACH_KERNEL(PE_DECLARATION, wasm)
static const pe_kernels pe_wasm_kernels = {"wasm", 128, PE_EACH_KERNEL(PE_ADDRESS, wasm)};
static const pe_kernels *const pe_kernels_in_use = &pe_wasm_kernels;

/* The module carries each group of tables packed, and unpacks it for the first call that needs it. */
#define PE_NEED_TABLES(group) (pe_##group##_is_unpacked ? (void)0 : pe_unpack_##group())
const char *pe_unpack(const char *text, void *table, size_t count, size_t item_size);
#else
extern const pe_kernels *pe_kernels_in_use;
#define PE_NEED_TABLES(group) ((void)0)
#endif

#include "tables.h"

PE_INLINE void pe_need_omaha_tables(void) {
    PE_NEED_TABLES(holdem);
    PE_NEED_TABLES(omaha);
}

#endif
