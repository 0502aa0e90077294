#include "asset/shader.h"

#include "asset/glsl_tokens.h"
#include "base/diag.h"
#include "base/encoding.h"
#include "base/map.h"
#include "base/text.h"

static const char *const type_names[] = {"float", "vec2", "vec3", "vec4", "int", "bool"};

const char *keel_uniform_type_name(keel_uniform_type type) { return type_names[type]; }

typedef struct {
    keel_shader shader;
    keel_uniform uniforms[KEEL_MAX_UNIFORMS], textures[KEEL_MAX_SHADER_TEXTURES];
    keel_text vertex, surface;
    keel_arena arena;
} owned_shader;

/* A run of tokens at the top of the file: a function, a declaration or a directive. */
typedef struct {
    const keel_glsl_token *first, *end;
    const keel_glsl_token *function; /* Its name, if it is one. */
    bool needed;
} statement;

typedef struct {
    owned_shader *made;
    KEEL_ARRAY(statement) statements; /* Without those of uniforms. */
    keel_map names;                   /* All that the file declares at its top. */
    keel_diag *diag;
} reader;

static void finish(void *object) {
    owned_shader *owned = object;
    keel_release(owned->shader.source);
    keel_text_free(&owned->vertex);
    keel_text_free(&owned->surface);
    keel_arena_free(&owned->arena);
}

static bool is_mark(const keel_glsl_token *token, const char *marks) {
    return token->size == 1 && strchr(marks, *token->text);
}

static bool has_name(const keel_map *names, const keel_glsl_token *token) {
    return token->is_name && keel_map_get(names, token->text, token->size);
}

static void add_name(keel_map *names, const keel_glsl_token *token) {
    keel_map_put(names, token->text, token->size)->value = names;
}

static bool add_uniform(reader *r, const keel_glsl_token *type, const keel_glsl_token *name) {
    keel_shader *shader = &r->made->shader;
    keel_uniform uniform = {.name = keel_arena_copy(&r->made->arena, name->text, name->size),
                            .where = name->where};
    if (has_name(&r->names, name))
        return KEEL_FAIL(r->diag, name->where, "\"%s\" is declared twice", uniform.name);
    add_name(&r->names, name);
    if (keel_glsl_is(type, "sampler2D")) {
        if (shader->texture_count == KEEL_MAX_SHADER_TEXTURES)
            return KEEL_FAIL(r->diag, name->where, "a shader may have at most %d textures",
                             KEEL_MAX_SHADER_TEXTURES);
        r->made->textures[shader->texture_count++] = uniform;
        return true;
    }
    if (shader->uniform_count == KEEL_MAX_UNIFORMS)
        return KEEL_FAIL(r->diag, name->where, "a shader may have at most %d uniforms",
                         KEEL_MAX_UNIFORMS);
    for (size_t i = 0; i < KEEL_COUNT(type_names); i++) {
        if (!keel_glsl_is(type, type_names[i])) continue;
        uniform.type = (keel_uniform_type)i;
        r->made->uniforms[shader->uniform_count++] = uniform;
        return true;
    }
    return KEEL_FAIL(r->diag, type->where,
                     "a uniform is a float, int, bool, vec2, vec3, vec4 or sampler2D");
}

/* `at` follows the word `uniform`. */
static bool read_uniforms(reader *r, const keel_glsl_token *at) {
    at += keel_glsl_is(at, "highp") || keel_glsl_is(at, "mediump") || keel_glsl_is(at, "lowp");
    const keel_glsl_token *type = at;
    while (at->size && at[1].is_name && is_mark(at + 2, ",;")) {
        if (!add_uniform(r, type, at + 1)) return false;
        at += 2;
        if (is_mark(at, ";")) return true;
    }
    return KEEL_FAIL(r->diag, type->where,
                     "write a uniform as `uniform float speed;`, and give its value in the "
                     "shader's config");
}

static bool read_directive(reader *r, statement *s) {
    if (keel_glsl_is(s->first + 1, "version"))
        return KEEL_FAIL(r->diag, s->first->where, "leave out #version, which Keel supplies");
    for (s->end++; s->end->in_directive;) s->end++;
    return true;
}

/* Finds its end, and notes the names that it declares. */
static bool read_statement(reader *r, statement *s) {
    bool declares = !keel_glsl_is(s->first, "precision") && !keel_glsl_is(s->first, "uniform");
    int depth = 0;
    for (const keel_glsl_token *at = s->first; at->size && depth >= 0; at++) {
        if (at->in_directive) continue;
        depth += is_mark(at, "({[") - is_mark(at, ")}]");
        if (depth) continue;
        bool follows_type = at > s->first && (at[-1].is_name || is_mark(at - 1, ","));
        if (declares && at->is_name && follows_type && is_mark(at + 1, "(=;,[{")) {
            add_name(&r->names, at);
            if (is_mark(at + 1, "(")) s->function = at;
        }
        s->end = at + 1;
        if (is_mark(at, ";") || (s->function && is_mark(at, "}"))) return true;
    }
    return KEEL_FAIL(r->diag, s->first->where,
                     depth ? "the brackets of what starts here do not pair up"
                           : "what starts here lacks its closing \";\"");
}

static bool read_statements(reader *r, const keel_glsl_token *at) {
    while (at->size) {
        statement s = {.first = at, .end = at};
        if (!(at->in_directive ? read_directive(r, &s) : read_statement(r, &s))) return false;
        if (!keel_glsl_is(at, "uniform")) {
            KEEL_PUSH(r->statements, s);
        } else if (!read_uniforms(r, at + 1)) {
            return false;
        }
        at = s.end;
    }
    return true;
}

/* A stage gets only the functions that it reaches, since some built-ins exist in one alone. */
static void mark_needed(reader *r, const char *entry) {
    keel_map used = {0};
    keel_map_put_text(&used, entry)->value = r;
    for (size_t i = 0; i < r->statements.count; i++) r->statements.items[i].needed = false;
    for (bool grew = true; grew;) {
        grew = false;
        for (size_t i = r->statements.count; i-- > 0;) {
            statement *s = &r->statements.items[i];
            if (s->needed || (s->function && !has_name(&used, s->function))) continue;
            s->needed = grew = true;
            for (const keel_glsl_token *at = s->first; at < s->end; at++) add_name(&used, at);
        }
    }
    keel_map_free(&used);
}

static void write_statement(const reader *r, const statement *s, uint32_t *line, keel_text *out) {
    bool is_struct = keel_glsl_is(s->first, "struct");
    for (const keel_glsl_token *at = s->first; at < s->end; at++) {
        bool first = at == s->first;
        bool continues = !first && at[-1].in_directive && at->in_directive && !is_mark(at, "#");
        for (; !continues && *line < at->where.line; ++*line) keel_text_add(out, "\n");
        if (first || at[-1].text + at[-1].size != at->text) keel_text_add(out, " ");
        bool is_member = (!first && is_mark(at - 1, ".")) || (is_struct && is_mark(at + 1, ";,["));
        if (has_name(&r->names, at) && !is_member) keel_text_add(out, KEEL_SHADER_PREFIX);
        keel_text_add_bytes(out, at->text, at->size);
    }
}

static const char *write_stage(reader *r, const char *entry, keel_text *out) {
    if (!keel_map_get_text(&r->names, entry)) return NULL;
    mark_needed(r, entry);
    uint32_t line = 1;
    for (size_t i = 0; i < r->statements.count; i++) {
        if (r->statements.items[i].needed) write_statement(r, &r->statements.items[i], &line, out);
    }
    keel_text_add(out, "\n");
    return out->bytes;
}

static bool read_source(reader *r) {
    keel_shader *shader = &r->made->shader;
    keel_glsl_tokens tokens = keel_glsl_split(shader->source);
    bool read = read_statements(r, tokens.items);
    if (read) {
        shader->vertex = write_stage(r, "vertex", &r->made->vertex);
        shader->surface = write_stage(r, "surface", &r->made->surface);
    }
    KEEL_ARRAY_FREE(tokens);
    if (!read || shader->vertex || shader->surface) return read;
    return KEEL_FAIL(r->diag, ((keel_location){shader->source, 1, 1}),
                     "a shader needs `void vertex(inout Point point)` or "
                     "`void surface(Point point, inout Material material)`");
}

const keel_shader *keel_shader_read(const keel_bytes *file, const char *path, keel_diag *diag) {
    keel_source *source = keel_source_decode(path, file->data, file->size, NULL);
    if (!source || strlen(source->text) != source->size) {
        keel_release(source);
        keel_report(diag, KEEL_ERROR, KEEL_IN_FILE(path), "a shader is text, and this is not");
        return NULL;
    }
    owned_shader *made = keel_counted_create(sizeof *made, finish);
    made->shader =
        (keel_shader){.source = source, .uniforms = made->uniforms, .textures = made->textures};
    reader r = {.made = made, .diag = diag};
    bool read = read_source(&r);
    KEEL_ARRAY_FREE(r.statements);
    keel_map_free(&r.names);
    if (read) return &made->shader;
    keel_release(made);
    return NULL;
}
