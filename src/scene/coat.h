/* A coat is a material worked out for one part of a model: the file's own, a config, or a config
 * over the file's. */
#ifndef KEEL_SCENE_COAT_H
#define KEEL_SCENE_COAT_H

#include "config/resolved.h"
#include "scene/kinds.h"
#include <keel/scene.h>

/* A coat's numbers, beyond its tint. Each map has three, and the shader's uniforms come last. */
enum { KEEL_UV_OFFSET, KEEL_UV_SCALE, KEEL_UV_ROTATION, KEEL_NUMBERS_PER_MAP };
enum {
    KEEL_EMISSIVE,
    KEEL_EMISSIVE_STRENGTH,
    KEEL_ALPHA_CUTOFF,
    KEEL_NORMAL_SCALE,
    KEEL_OCCLUSION_STRENGTH,
    KEEL_FIRST_MAP_NUMBER,
    KEEL_FIRST_UNIFORM = KEEL_FIRST_MAP_NUMBER + KEEL_SLOT_COUNT * KEEL_NUMBERS_PER_MAP,
    KEEL_MOST_NUMBERS = KEEL_FIRST_UNIFORM + KEEL_MAX_UNIFORMS
};

typedef struct keel_coat {
    keel_surface surface;
    keel_detail detail; /* Holds references to its images and shader. */
    keel_color color;
    float roughness, metallic;
    float reach;        /* How far its shader moves a vertex. */
    keel_vec4 *numbers; /* Colours are linear. */
    size_t number_count;
} keel_coat;

/* `config` may be NULL. It fails, with a message, if the config's files are at fault; the coat must
 * be freed either way. */
bool keel_coat_make(keel_coat *coat, keel_world *world, const keel_model_material *own,
                    const keel_material_config *config);
void keel_coat_free(keel_coat *coat);

/* Of what instances must share to be drawn together. */
uint64_t keel_coat_hash(const keel_coat *coat);

/* Which number a path below the material names, such as `texture.offset`; or -1. */
int keel_coat_find_number(const keel_coat *coat, const char *path);

/* Whether a number can take a value of this type. If not, it says so. */
bool keel_coat_admits(const keel_coat *coat, int number, keel_value_type type, keel_location where,
                      keel_diag *diag);

static inline float keel_coat_narrow(double number) {
    return (float)KEEL_MIN(KEEL_MAX(number, -FLT_MAX), FLT_MAX);
}

/* Whether this is a field of a material, texture or shader that may differ from node to node. */
bool keel_is_per_node_field(const keel_field *field);

/* Reports what is wrong with a shader config, wherever it may be used. */
void keel_check_shader(keel_world *world, const keel_shader_config *config);

#endif
