/* The kernels in plain C, for any processor. */
#include <string.h>

#include "pe_kernels.h"

#define BACKEND "portable"
#define NO_BYTE_SHUFFLE
#include "vector_portable.h"
#include "backend_body.h"

const pe_kernels *pe_portable_kernels(void) { return &kernels; }
