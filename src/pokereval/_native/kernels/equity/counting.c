/* The family of kernels that count equity exactly. */
#include "backends/begin.h"
#if PE_IS_BUILT
#include "equity/count_kernel.h"
#ifndef PE_FOR_BINDINGS
#include "equity/compare_kernel.h"
#endif
#endif
#include "backends/end.h"
