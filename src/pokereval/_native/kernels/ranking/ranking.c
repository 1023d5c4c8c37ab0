/* The family of kernels that rank hands. */
#include "backends/begin.h"
#if defined(PE_FOR_BINDINGS) || defined(PE_BACKEND_AVX512)
#define HAS_EVERY_ORDER 0
#else
#define HAS_EVERY_ORDER 1
#endif
#if PE_IS_BUILT
#include "ranking/source.h"
#ifdef NO_BYTE_SHUFFLE
#include "ranking/scalar_kernel.h"
#else
#include "cards/columns.h"
#include "ranking/sorting.h"
#include "ranking/slots.h"
#include "ranking/best_five_kernel.h"
#include "ranking/omaha_kernel.h"
#if HAS_EVERY_ORDER
#include "ranking/any_kernel.h"
#include "ranking/badugi_kernel.h"
#endif
#ifndef PE_FOR_BINDINGS
#include "ranking/untidy_kernel.h"
#include "ranking/seats_kernel.h"
#endif
#endif
#include "ranking/rank_kernel.h"
#endif
#include "backends/end.h"
