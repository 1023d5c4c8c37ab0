/* The family of kernels that count hands against one range. */
#include "backends/begin.h"
#if PE_IS_BUILT
#include "equity/combo_against_kernel.h"
#ifndef PE_FOR_BINDINGS
#include "equity/omaha_against_kernel.h"
#include "equity/omaha_unknown_kernel.h"
#endif
#endif
#include "backends/end.h"
