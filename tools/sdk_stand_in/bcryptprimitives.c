/* Wine 8 lacks this DLL. Extensions written in Rust, such as pydantic's, need its one function in order to load. */
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T count) { return RtlGenRandom(bytes, (ULONG)count); }
