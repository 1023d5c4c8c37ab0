/* The kernels for 64-bit Arm, where every processor has NEON. */
#include "pe_kernels.h"

#if defined(__aarch64__) && !defined(__AARCH64EB__)
#include <string.h>

#define BACKEND "neon"
#include "vector_neon.h"
#include "backend_body.h"

const pe_kernels *pe_neon_kernels(void) { return &kernels; }
#else
const pe_kernels *pe_neon_kernels(void) { return NULL; }
#endif
