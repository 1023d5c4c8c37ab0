/* The family of kernels that classify holdings. */
#include "backends/begin.h"
#if PE_IS_BUILT
#include "holdings/classes_kernel.h"
#endif
#include "backends/end.h"
