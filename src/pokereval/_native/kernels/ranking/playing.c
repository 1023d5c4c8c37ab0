/* The family of kernels that find the cards that play. */
#include "backends/begin.h"
#if PE_IS_BUILT
#include "ranking/playing_kernel.h"
#endif
#include "backends/end.h"
