/* One source for both instruction sets. A file named *_kernels.c is compiled twice, once portably
 * and once for AVX2, and names its one table of functions with KEEL_KERNELS(name). Neither build
 * fuses a multiply with an add, so they give the same bits. */
#ifndef KEEL_BASE_SIMD_H
#define KEEL_BASE_SIMD_H

#include <keel/base.h>

#ifdef KEEL_BUILD_AVX2
#define KEEL_KERNELS(name) name##_avx2
#else
#define KEEL_KERNELS(name) name##_portable
#endif

/* Whether the processor has AVX2 and KEEL_SIMD=portable is not set. Ask once, when making the
 * object that will run kernels. */
bool keel_use_avx2(void);

#ifdef KEEL_HAS_AVX2_KERNELS
#define KEEL_DECLARE_KERNELS(type, name) extern const type name##_portable, name##_avx2
#define KEEL_PICK_KERNELS(name) (keel_use_avx2() ? &name##_avx2 : &name##_portable)
#else
#define KEEL_DECLARE_KERNELS(type, name) extern const type name##_portable
#define KEEL_PICK_KERNELS(name) (&name##_portable)
#endif

#endif
