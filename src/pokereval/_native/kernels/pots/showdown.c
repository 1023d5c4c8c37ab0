/* The family of kernels that check whole deals and share their pots. */
#include "backends/begin.h"
#if PE_IS_BUILT
#include "pots/showdown_kernel.h"
#endif
#include "backends/end.h"
