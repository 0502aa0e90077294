#include "base/trace.h"

#include <uv.h>

uint64_t keel_nanoseconds(void) { return uv_hrtime(); }
