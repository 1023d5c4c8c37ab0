/* The family of kernels that count three players with two cards each. */
#include "backends/begin.h"
#if PE_IS_BUILT
#include "equity/places.h"
#include "equity/three_sweep_kernel.h"
#include "equity/two_opponents_kernel.h"
#endif
#include "backends/end.h"
