#include "render/gl/user_shaders.h"

#include "asset/shader.h"
#include "base/diag.h"
#include "base/memory.h"
#include "base/text.h"
#include "render/gl/bindings.h"
#include "render/gl/shader_log.h"

#include <stdlib.h>

/* One version of a file. It holds references to both shaders. */
struct keel_gl_user_shader {
    const keel_shader *shader;
    const keel_shader *fallback; /* The last one before it that compiled, or NULL. */
    bool failed;
    keel_map variants;
};

static const keel_shader placeholder = {
    .surface = "void " KEEL_SHADER_PREFIX "surface(Point point, inout Material material) {\n"
               "material.color = vec4(1.0, 0.0, 1.0, 1.0);\n}\n"};

/* A fallback may have other uniforms than the batch has values for, so they go by name. */
static int find_like(const keel_uniform *wanted, const keel_uniform *given, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (keel_same(given[i].name, wanted->name) && given[i].type == wanted->type) return (int)i;
    }
    return -1;
}

static void declare_uniforms(keel_text *text, const keel_shader *code, const keel_shader *given) {
    for (size_t i = 0; i < code->texture_count; i++)
        keel_text_format(text, "uniform sampler2D %s%s;\n", KEEL_SHADER_PREFIX,
                         code->textures[i].name);
    const keel_uniform *end = code->uniform_count ? code->uniforms + code->uniform_count : NULL;
    for (const keel_uniform *at = code->uniforms; end && at < end; at++)
        keel_text_format(text, "%s %s%s;\n", keel_uniform_type_name(at->type), KEEL_SHADER_PREFIX,
                         at->name);
    keel_text_add(text, "void load_uniforms(int first) {\n");
    for (const keel_uniform *at = code->uniforms; end && at < end; at++) {
        int index = find_like(at, given->uniforms, given->uniform_count);
        keel_text_format(text, "%s%s = %s(", KEEL_SHADER_PREFIX, at->name,
                         keel_uniform_type_name(at->type));
        if (index < 0) keel_text_add(text, "0.0);\n");
        if (index >= 0) keel_text_format(text, "table_item(value_table, first + %d));\n", index);
    }
    keel_text_add(text, "}\n");
}

static void add_code(keel_text *text, const char *code, const char *caller) {
    keel_text_format(text, "#line %d\n%s#line %d\n%s\n", KEEL_GL_USER_LINES + 1, code,
                     KEEL_GL_CALLER_LINES + 1, caller);
}

static void bind_textures(GLuint program, const keel_shader *code, const keel_shader *given) {
    keel_text name = {0};
    for (size_t i = 0; i < code->texture_count; i++) {
        int index = find_like(&code->textures[i], given->textures, given->texture_count);
        keel_text_cut(&name, 0);
        keel_text_format(&name, "%s%s", KEEL_SHADER_PREFIX, code->textures[i].name);
        glUniform1i(glGetUniformLocation(program, name.bytes),
                    KEEL_GL_UNIT_SHADER_0 + KEEL_MAX(index, 0));
    }
    keel_text_free(&name);
}

static bool build(keel_gl_program *program, const keel_shader *code, const keel_shader *given,
                  keel_gl_features features, char log[KEEL_GL_LOG_SIZE]) {
    keel_text vertex = {0}, fragment = {0};
    if (code->vertex) {
        features |= KEEL_GL_HAS(CHANGES_VERTEX);
        declare_uniforms(&vertex, code, given);
        add_code(&vertex, code->vertex,
                 "void change_vertex(inout Point p) { " KEEL_SHADER_PREFIX "vertex(p); }");
    }
    if (code->surface) {
        features |= KEEL_GL_HAS(CHANGES_SURFACE);
        declare_uniforms(&fragment, code, given);
        add_code(&fragment, code->surface,
                 "void change_surface(Point p, inout Material m) { " KEEL_SHADER_PREFIX
                 "surface(p, m); }");
    }
    keel_gl_splice splice = {keel_text_get(&vertex), keel_text_get(&fragment)};
    bool built = keel_gl_build_program(program, features, splice, log);
    if (built) bind_textures(program->name, code, given);
    keel_text_free(&vertex);
    keel_text_free(&fragment);
    return built;
}

static void end_version(keel_gl_user_shader *version) {
    keel_gl_free_variants(&version->variants);
    keel_release(version->shader);
    keel_release(version->fallback);
    free(version);
}

/* Keeps the version before a new one, which nodes that could not be reloaded may still have. */
static keel_gl_user_shader *version_of(keel_gl_programs *programs, const keel_shader *shader) {
    keel_gl_user_shader *version = keel_map_get(&programs->user_shaders, &shader, sizeof shader);
    if (version) return version;
    version = keel_alloc(1, sizeof *version);
    version->shader = keel_retain(shader);
    keel_map_entry *latest = keel_map_put_text(&programs->latest_shaders, shader->source->path);
    const keel_gl_user_shader *before = latest->value;
    latest->value = version;
    if (before) version->fallback = keel_retain(before->failed ? before->fallback : before->shader);
    for (size_t i = programs->user_shaders.count; i-- > 0;) {
        const keel_map_entry *entry = &programs->user_shaders.entries[i];
        const keel_gl_user_shader *other = entry->value;
        if (other != before && keel_same(other->shader->source->path, shader->source->path))
            end_version(keel_map_remove(&programs->user_shaders, entry->key, entry->key_size));
    }
    keel_map_put(&programs->user_shaders, &shader, sizeof shader)->value = version;
    return version;
}

keel_gl_program *keel_gl_user_program(keel_gl_programs *programs, const keel_shader *shader,
                                      keel_gl_features features, keel_diag *diag) {
    keel_gl_user_shader *version = version_of(programs, shader);
    keel_gl_program *known = keel_map_get(&version->variants, &features, sizeof features), made;
    if (known) return known;
    char log[KEEL_GL_LOG_SIZE];
    if (!version->failed && !build(&made, shader, shader, features, log)) {
        keel_gl_report_log(log, shader->source, diag);
        keel_report(diag, KEEL_NOTE, KEEL_NOWHERE,
                    version->fallback ? "the last good shader stays" : "it is drawn magenta");
        version->failed = true;
        keel_gl_free_variants(&version->variants);
    }
    bool built = !version->failed ||
                 (version->fallback && build(&made, version->fallback, shader, features, log)) ||
                 build(&made, &placeholder, shader, features, log);
    if (!built) {
        keel_report(diag, KEEL_ERROR, KEEL_NOWHERE, "the graphics driver refused a shader: %s",
                    log);
        return NULL;
    }
    made.features = features;
    made.shader = shader;
    known = keel_copy(&made, sizeof made);
    keel_map_put(&version->variants, &features, sizeof features)->value = known;
    return known;
}

void keel_gl_user_shaders_free(keel_gl_programs *programs) {
    for (size_t i = 0; i < programs->user_shaders.count; i++)
        end_version(programs->user_shaders.entries[i].value);
    keel_map_free(&programs->user_shaders);
    keel_map_free(&programs->latest_shaders);
}
