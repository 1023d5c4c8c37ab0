/* Chooses the back end of the native library, as the package does. */
#include <stdlib.h>

#include "library.h"

/* Until the choice is made, these serve an early caller, such as another library's constructor. */
const pe_kernels *pe_kernels_in_use = &pe_portable_kernels;

/* It runs when the library is loaded, so no call has to wait for it or race with it. */
__attribute__((constructor)) static void choose_back_end(void) {
    const char *name = getenv("POKEREVAL_BACKEND");
    const pe_kernels *forced = name ? pe_choose_back_end(name) : NULL;
    pe_kernels_in_use = forced ? forced : pe_choose_back_end("");
}
