/* The family of kernels that sample equity. */
#include "backends/begin.h"
#if PE_IS_BUILT
#include "equity/sample_kernel.h"
#endif
#include "backends/end.h"
