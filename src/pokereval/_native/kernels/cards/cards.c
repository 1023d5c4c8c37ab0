/* The family of kernels that make rows of cards. */
#include "backends/begin.h"
#if PE_IS_BUILT
#include "cards/pack_kernel.h"
#include "ranking/source.h"
#include "cards/unpack_kernel.h"
#include "cards/plain_text_kernel.h"
#include "cards/deal_kernel.h"
#endif
#include "backends/end.h"
