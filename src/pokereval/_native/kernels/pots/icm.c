/* The family of kernels that turn tournament chips into money. */
#include <math.h>

#include "backends/begin.h"
#if PE_IS_BUILT
#include "pots/icm_kernel.h"
#endif
#include "backends/end.h"
