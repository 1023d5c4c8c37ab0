/* The family of kernels that count one known hand against a range. */
#include <math.h>

#include "backends/begin.h"
#if PE_IS_BUILT
#include "equity/combo_against_kernel.h"
#include "equity/omaha_against_kernel.h"
#endif
#include "backends/end.h"
