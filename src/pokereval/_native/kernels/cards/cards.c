/* The family of kernels that make rows of cards. */
#include "backends/begin.h"
#if PE_IS_BUILT
#include "cards/pack_kernel.h"
#include "cards/deal_kernel.h"
#endif
#include "backends/end.h"
