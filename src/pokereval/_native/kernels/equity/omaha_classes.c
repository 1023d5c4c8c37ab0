/* The family of the one kernel that counts classes of Omaha hands. */
#include "backends/begin.h"
#if PE_IS_BUILT
#include "equity/omaha_classes_kernel.h"
#endif
#include "backends/end.h"
