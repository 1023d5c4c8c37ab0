/* Closes a family of kernels: what follows may no longer use the instructions that backends/begin.h allowed. */
#if PE_IS_BUILT && defined(PE_TARGET)
#if defined(__clang__)
#pragma clang attribute pop
#elif defined(__GNUC__)
#pragma GCC pop_options
#endif
#endif
