/* The family of kernels that rank hands. */
#include "backends/begin.h"
/* PE_ONLY_FIVE_PLAYING leaves just rank_rows, for the orders in which five cards play. bindings/ defines it too. */
#ifdef PE_BACKEND_AVX512
#define PE_ONLY_FIVE_PLAYING 1
#endif
#if PE_IS_BUILT
#include "ranking/source.h"
#ifdef NO_BYTE_SHUFFLE
#include "ranking/scalar_kernel.h"
#else
#include "ranking/columns.h"
#include "ranking/slots.h"
#include "ranking/best_five_kernel.h"
#include "ranking/omaha_kernel.h"
#ifndef PE_ONLY_FIVE_PLAYING
#include "ranking/any_kernel.h"
#include "ranking/badugi_kernel.h"
#include "ranking/showdown_kernel.h"
#endif
#endif
#include "ranking/rank_kernel.h"
#endif
#include "backends/end.h"
