/* The family of kernels that rank hands. */
#include "backends/begin.h"
#if defined(NO_BYTE_SHUFFLE)
#include "ranking/scalar_kernel.h"
#elif PE_IS_BUILT
#include "ranking/rank_kernel.h"
#ifndef PE_BACKEND_AVX512
#include "ranking/showdown_kernel.h"
#endif
#endif
#include "backends/end.h"
