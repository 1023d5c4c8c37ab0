/* All the kernels, compiled over whichever vector primitives were included first. */

#ifdef NO_BYTE_SHUFFLE
/* Without a byte shuffle the scalar evaluator is the faster way to rank. */
#define BYTES 0
#define rank_rows NULL
#define showdown_rows NULL
#else
#include "rank_kernel.h"
#include "showdown_kernel.h"
#endif
#include "count_kernel.h"
#include "sample_kernel.h"
#include "sweep_kernel.h"
#include "versus_kernel.h"

static const pe_kernels kernels = {BACKEND, 8 * BYTES, rank_rows, showdown_rows, count_spot, meet, sweep, sample_block};
