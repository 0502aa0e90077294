#include "render/gl/programs.h"

#include "base/diag.h"
#include "base/memory.h"
#include "base/text.h"
#include "render/gl/bindings.h"
#include "render/gl/deformer.h"
#include "render/gl/dialect.h"
#include "render/gl/table.h"
#include "render/gl/user_shaders.h"
#include "render/renderer.h"

#include <stdlib.h>

static const char common_source[] = {
#include "render/gl/common.glsl.inc"
    0};
static const char lights_source[] = {
#include "render/gl/lights.glsl.inc"
    0};
static const char shadows_source[] = {
#include "render/gl/shadows.glsl.inc"
    0};
static const char direct_source[] = {
#include "render/gl/direct.glsl.inc"
    0};
static const char vertex_light_source[] = {
#include "render/gl/vertex_light.glsl.inc"
    0};
static const char fog_source[] = {
#include "render/gl/fog.glsl.inc"
    0};
static const char sky_source[] = {
#include "render/gl/sky.glsl.inc"
    0};
static const char deform_source[] = {
#include "render/gl/deform.glsl.inc"
    0};
static const char detail_source[] = {
#include "render/gl/detail.glsl.inc"
    0};
static const char detail_vertex_source[] = {
#include "render/gl/detail_vertex.glsl.inc"
    0};
static const char vertex_source[] = {
#include "render/gl/vertex.glsl.inc"
    0};
static const char material_source[] = {
#include "render/gl/material.glsl.inc"
    0};
static const char shade_source[] = {
#include "render/gl/shade.glsl.inc"
    0};
static const char fragment_source[] = {
#include "render/gl/fragment.glsl.inc"
    0};

#define FEATURE_NAME(name) #name,
static const char *const feature_names[] = {KEEL_GL_FEATURES(FEATURE_NAME)};

#define SAMPLER_NAME(unit, sampler) sampler,
static const char *const sampler_names[] = {KEEL_GL_UNITS(SAMPLER_NAME)};

static keel_gl_features features_of_maps(const keel_batch *batch) {
    keel_gl_features features = batch->has_values ? KEEL_GL_HAS(VALUES) : 0;
    static const keel_gl_features maps[KEEL_SLOT_COUNT] = {
        KEEL_GL_HAS(TEXTURED), KEEL_GL_HAS(NORMAL_MAP), KEEL_GL_HAS(OCCLUSION_MAP),
        KEEL_GL_HAS(EMISSIVE_MAP), KEEL_GL_HAS(METALLIC_ROUGHNESS_MAP)};
    for (int map = 0; batch->detail && map < KEEL_SLOT_COUNT; map++) {
        const keel_texture *texture = &batch->detail->textures[map];
        if (!texture->sampler.image) continue;
        features |= maps[map];
        if (texture->uv_set && batch->mesh->second_uvs) features |= KEEL_GL_HAS(COLOR_SET) << map;
        if (map == KEEL_SLOT_NORMAL && batch->mesh->tangents) features |= KEEL_GL_HAS(TANGENTS);
    }
    return features;
}

static keel_gl_features features_of(const keel_batch *batch, keel_gl_features lighting) {
    const keel_surface *surface = &batch->surface;
    keel_gl_features features = features_of_maps(batch) | keel_gl_deformer_features(batch->mesh);
    if (surface->texture.image) features |= KEEL_GL_HAS(TEXTURED);
    if (batch->mesh->colors) features |= KEEL_GL_HAS(VERTEX_COLORS);
    if (surface->alpha == KEEL_ALPHA_MASK) features |= KEEL_GL_HAS(MASKED);
    if (surface->shading == KEEL_SHADING_UNLIT)
        return features | (lighting & KEEL_GL_HAS(ORTHOGRAPHIC));
    if (surface->double_sided) features |= KEEL_GL_HAS(DOUBLE_SIDED);
    features |= surface->shading == KEEL_SHADING_PBR ? KEEL_GL_HAS(PBR) : KEEL_GL_HAS(PER_VERTEX);
    return features | lighting;
}

static bool attach(GLuint program, GLenum stage, const char *const *parts, GLsizei part_count,
                   char log[KEEL_GL_LOG_SIZE]) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, part_count, parts, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, KEEL_GL_LOG_SIZE, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled;
}

static bool link_program(GLuint program, char log[KEEL_GL_LOG_SIZE]) {
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, KEEL_GL_LOG_SIZE, NULL, log);
    return linked;
}

/* The uniform block keeps its default binding, 0. */
bool keel_gl_build_program(keel_gl_program *program, keel_gl_features features,
                           keel_gl_splice splice, char log[KEEL_GL_LOG_SIZE]) {
    keel_text preamble = {0};
    keel_text_format(&preamble, "%s#define TABLE_WIDTH %d\n", keel_gl_shader_start(),
                     KEEL_GL_TABLE_WIDTH);
    for (size_t bit = 0; bit < KEEL_COUNT(feature_names); bit++) {
        keel_text_format(&preamble, "#define %s %d\n", feature_names[bit],
                         (int)(features >> bit & 1));
    }
    const char *vertex[] = {preamble.bytes,       "#define VARYING out\n", common_source,
                            lights_source,        shadows_source,          direct_source,
                            vertex_light_source,  deform_source,           detail_source,
                            detail_vertex_source, vertex_source,           splice.vertex};
    const char *fragment[] = {
        preamble.bytes, "#define VARYING in\n", common_source, lights_source,
        shadows_source, direct_source,          fog_source,    sky_source,
        detail_source,  material_source,        shade_source,  fragment_source,
        splice.fragment};
    GLuint name = glCreateProgram();
    bool built = attach(name, GL_VERTEX_SHADER, vertex, KEEL_COUNT(vertex), log) &&
                 attach(name, GL_FRAGMENT_SHADER, fragment, KEEL_COUNT(fragment), log) &&
                 link_program(name, log);
    keel_text_free(&preamble);
    if (!built) {
        glDeleteProgram(name);
        return false;
    }
    glUseProgram(name);
    for (int unit = 0; unit < KEEL_GL_UNIT_COUNT; unit++)
        glUniform1i(glGetUniformLocation(name, sampler_names[unit]), unit);
    *program = (keel_gl_program){.features = features,
                                 .name = name,
                                 .cutoff_location = glGetUniformLocation(name, "alpha_cutoff")};
    return true;
}

static keel_gl_program *own_program(keel_gl_programs *programs, keel_gl_features features,
                                    keel_diag *diag) {
    keel_map_entry *entry = keel_map_put(&programs->variants, &features, sizeof features);
    if (!entry->value) entry->value = keel_alloc(1, sizeof(keel_gl_program));
    keel_gl_program *program = entry->value;
    char log[KEEL_GL_LOG_SIZE];
    if (program->name || keel_gl_build_program(program, features, (keel_gl_splice){"", ""}, log))
        return program;
    keel_report(diag, KEEL_ERROR, KEEL_NOWHERE, "the graphics driver refused a shader: %s", log);
    return NULL;
}

static bool switch_to(keel_gl_programs *programs, const keel_shader *shader,
                      keel_gl_features features, keel_diag *diag) {
    programs->in_use = shader ? keel_gl_user_program(programs, shader, features, diag)
                              : own_program(programs, features, diag);
    if (programs->in_use) glUseProgram(programs->in_use->name);
    return programs->in_use != NULL;
}

bool keel_gl_use_program(keel_gl_programs *programs, const keel_batch *batch,
                         keel_gl_features lighting, keel_diag *diag) {
    keel_gl_features features = features_of(batch, lighting);
    const keel_shader *shader = batch->detail ? batch->detail->shader : NULL;
    bool in_use = programs->in_use && programs->in_use->features == features &&
                  programs->in_use->shader == shader;
    if (!in_use && !switch_to(programs, shader, features, diag)) return false;
    keel_gl_program *program = programs->in_use;
    if (features & KEEL_GL_HAS(MASKED) && program->cutoff != batch->surface.alpha_cutoff) {
        program->cutoff = batch->surface.alpha_cutoff;
        glUniform1f(program->cutoff_location, program->cutoff);
    }
    return true;
}

void keel_gl_free_variants(keel_map *variants) {
    for (size_t i = 0; i < variants->count; i++) {
        keel_gl_program *program = variants->entries[i].value;
        glDeleteProgram(program->name);
        free(program);
    }
    keel_map_free(variants);
}

void keel_gl_programs_free(keel_gl_programs *programs) {
    glUseProgram(0);
    keel_gl_free_variants(&programs->variants);
    keel_gl_user_shaders_free(programs);
}
