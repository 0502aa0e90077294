/* The switches of the shader. Each is defined there, under the same name, as 0 or 1. */
#ifndef KEEL_RENDER_GL_FEATURES_H
#define KEEL_RENDER_GL_FEATURES_H

#include <stdint.h>

/* clang-format off */
#define KEEL_GL_FEATURES(FEATURE) \
    /* Of the mesh. */ \
    FEATURE(VERTEX_COLORS) \
    /* Of the material. */ \
    FEATURE(PBR) FEATURE(PER_VERTEX) FEATURE(TEXTURED) FEATURE(MASKED) FEATURE(DOUBLE_SIDED) \
    FEATURE(NORMAL_MAP) FEATURE(OCCLUSION_MAP) FEATURE(EMISSIVE_MAP) \
    FEATURE(METALLIC_ROUGHNESS_MAP) FEATURE(TANGENTS) FEATURE(VALUES) \
    FEATURE(CHANGES_VERTEX) FEATURE(CHANGES_SURFACE) \
    /* Each map's set of coordinates, in the maps' order. */ \
    FEATURE(COLOR_SET) FEATURE(NORMAL_SET) FEATURE(OCCLUSION_SET) FEATURE(EMISSIVE_SET) \
    FEATURE(METALLIC_ROUGHNESS_SET) \
    /* Of the view. */ \
    FEATURE(SUN) FEATURE(LAMPS)
/* clang-format on */

#define KEEL_GL_FEATURE_BIT(name) KEEL_GL_BIT_##name,
enum { KEEL_GL_FEATURES(KEEL_GL_FEATURE_BIT) KEEL_GL_FEATURE_COUNT };

typedef uint64_t keel_gl_features;

#define KEEL_GL_HAS(name) ((keel_gl_features)1 << KEEL_GL_BIT_##name)

#endif
