#include "render/gl/programs.h"

#include "base/diag.h"
#include "base/memory.h"
#include "base/text.h"
#include "render/renderer.h"

static const unsigned char common_source[] = {
#include "render/gl/common.glsl.inc"
    0};
static const unsigned char vertex_source[] = {
#include "render/gl/vertex.glsl.inc"
    0};
static const unsigned char fragment_source[] = {
#include "render/gl/fragment.glsl.inc"
    0};

/* In the order of their bits. */
static const char *const feature_names[] = {"PBR",    "PER_VERTEX",   "TEXTURED", "VERTEX_COLORS",
                                            "MASKED", "DOUBLE_SIDED", "SUN",      "LAMPS"};
_Static_assert(1 << KEEL_COUNT(feature_names) == KEEL_GL_VARIANTS, "every feature has a name");

enum { LOG_SIZE = 1024 };

static unsigned features_of(const keel_batch *batch, unsigned lighting) {
    const keel_surface *surface = &batch->surface;
    unsigned features = 0;
    if (surface->texture.image) features |= KEEL_GL_TEXTURED;
    if (batch->mesh->colors) features |= KEEL_GL_VERTEX_COLORS;
    if (surface->alpha == KEEL_ALPHA_MASK) features |= KEEL_GL_MASKED;
    if (surface->shading == KEEL_SHADING_UNLIT) return features;
    if (surface->double_sided) features |= KEEL_GL_DOUBLE_SIDED;
    features |= surface->shading == KEEL_SHADING_PBR ? KEEL_GL_PBR : KEEL_GL_PER_VERTEX;
    return features | lighting;
}

static bool attach(GLuint program, GLenum stage, const char *preamble, const unsigned char *body,
                   char log[LOG_SIZE]) {
    const char *parts[] = {preamble, (const char *)common_source, (const char *)body};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, KEEL_COUNT(parts), parts, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, LOG_SIZE, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled;
}

static bool link_program(GLuint program, char log[LOG_SIZE]) {
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, LOG_SIZE, NULL, log);
    return linked;
}

/* The uniform block and the sampler keep their default binding, 0. */
static bool build(keel_gl_program *program, unsigned features, keel_diag *diag) {
    keel_text preamble = {0};
    keel_text_format(&preamble,
                     "#version 330 core\nprecision highp float;\nprecision highp int;\n"
                     "#define MAX_LIGHTS %d\n",
                     KEEL_MAX_LIGHTS);
    for (size_t bit = 0; bit < KEEL_COUNT(feature_names); bit++) {
        keel_text_format(&preamble, "#define %s %u\n", feature_names[bit], features >> bit & 1);
    }
    char log[LOG_SIZE] = "";
    GLuint name = glCreateProgram();
    bool built = attach(name, GL_VERTEX_SHADER, preamble.bytes, vertex_source, log) &&
                 attach(name, GL_FRAGMENT_SHADER, preamble.bytes, fragment_source, log) &&
                 link_program(name, log);
    keel_text_free(&preamble);
    if (!built) {
        glDeleteProgram(name);
        return KEEL_FAIL(diag, KEEL_NOWHERE, "the graphics driver refused a shader: %s", log);
    }
    *program = (keel_gl_program){name, glGetUniformLocation(name, "alpha_cutoff"), 0};
    return true;
}

bool keel_gl_use_program(keel_gl_programs *programs, const keel_batch *batch, unsigned lighting,
                         keel_diag *diag) {
    unsigned features = features_of(batch, lighting);
    keel_gl_program *program = &programs->variants[features];
    if (!program->name && !build(program, features, diag)) return false;
    if (programs->in_use != program) glUseProgram(program->name);
    programs->in_use = program;
    if (features & KEEL_GL_MASKED && program->cutoff != batch->surface.alpha_cutoff) {
        program->cutoff = batch->surface.alpha_cutoff;
        glUniform1f(program->cutoff_location, program->cutoff);
    }
    return true;
}

void keel_gl_programs_free(keel_gl_programs *programs) {
    glUseProgram(0);
    for (size_t i = 0; i < KEEL_GL_VARIANTS; i++) glDeleteProgram(programs->variants[i].name);
}
