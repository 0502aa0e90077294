#include "render/gl/pass.h"

#include "base/diag.h"
#include "base/memory.h"
#include "base/text.h"
#include "render/gl/bindings.h"
#include "render/gl/dialect.h"

static const char common_source[] = {
#include "render/gl/common.glsl.inc"
    0};
static const char lights_source[] = {
#include "render/gl/lights.glsl.inc"
    0};
static const char fog_source[] = {
#include "render/gl/fog.glsl.inc"
    0};
static const char sky_source[] = {
#include "render/gl/sky.glsl.inc"
    0};

#define FEATURE_NAME(name) #name,
static const char *const feature_names[] = {KEEL_GL_FEATURES(FEATURE_NAME)};

static void attach(GLuint program, GLenum stage, const char *source, keel_gl_features features) {
    keel_text switches = {0};
    keel_text_format(&switches, "#define VERTEX_STAGE %d\n#define TABLE_WIDTH 1\n",
                     stage == GL_VERTEX_SHADER);
    for (size_t bit = 0; bit < KEEL_COUNT(feature_names); bit++)
        keel_text_format(&switches, "#define %s %d\n", feature_names[bit],
                         (int)(features >> bit & 1));
    const char *parts[] = {keel_gl_shader_start(),
                           switches.bytes,
                           common_source,
                           lights_source,
                           fog_source,
                           stage == GL_VERTEX_SHADER ? "" : sky_source,
                           source};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, KEEL_COUNT(parts), parts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    keel_text_free(&switches);
}

GLuint keel_gl_build_pass(const char *source, keel_gl_features features, keel_diag *diag) {
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, source, features);
    attach(program, GL_FRAGMENT_SHADER, source, features);
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[1024] = "";
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        glDeleteProgram(program);
        keel_report(diag, KEEL_ERROR, KEEL_NOWHERE, "the graphics driver refused a shader: %s",
                    log);
        return 0;
    }
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "panorama"), KEEL_GL_UNIT_PANORAMA);
    glUniform1i(glGetUniformLocation(program, "image"), KEEL_GL_UNIT_IMAGE);
    return program;
}
