/* The family of kernels for solvers. */
#include <math.h>

#include "backends/begin.h"
#if PE_IS_BUILT
#include "simd/transposing.h"

#define REAL float
#define ABSOLUTE fabsf
#define TYPED(name) name##_of_floats
#define TYPED_KERNEL PE_KERNEL(sweep_floats)
#include "solving/matchups_kernel.h"

#define REAL double
#define ABSOLUTE fabs
#define TYPED(name) name##_of_doubles
#define TYPED_KERNEL PE_KERNEL(sweep_doubles)
#include "solving/matchups_kernel.h"
#endif
#include "backends/end.h"
