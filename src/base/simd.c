#include "base/simd.h"

#include "base/text.h"

#include <stdlib.h>

bool keel_use_avx2(void) {
#ifdef KEEL_HAS_AVX2_KERNELS
    return __builtin_cpu_supports("avx2") && !keel_same(getenv("KEEL_SIMD"), "portable");
#else
    return false;
#endif
}
