/* Parameters and arguments. A Clyde path becomes a Keel declaration, {paths} or {choices}. One that
 * passes an argument down takes on the declaration of the parameter that it reaches. */
#include "base/letters.h"
#include "import/clyde/importer.h"

#include <stdio.h>

enum { MAX_PARAMETERS = 512 };

/* A place in a Keel body. If it holds a config, `reference` is Clyde's reference to that. */
typedef struct place {
    const char *path, *kind;
    const keel_clyde_value *reference;
} place;

#define FIRST_PASS "implementation.techniques[0].enqueuer.passes[0]."

/* Clyde takes `texture_state` for `textureState`, and `/` for `.`. */
static const char *fold(keel_arena *arena, const char *path, size_t size) {
    char *folded = keel_arena_alloc(arena, size + 1, 1), *end = folded;
    for (const char *at = path; at < path + size; at++)
        if (*at != '_') *end++ = (char)(*at == '/' ? '.' : keel_lower(*at));
    return folded;
}

static place mapping_place(keel_clyde_importer *in, const keel_clyde_config *model,
                           const char *folded) {
    const keel_clyde_value *mappings =
        keel_clyde_get(keel_clyde_get(model->source, "implementation"), "materialMappings");
    for (size_t i = 0; i < keel_clyde_length(mappings); i++) {
        char path[80];
        snprintf(path, sizeof path, "implementation.materialmappings[%zu].material", i);
        if (!keel_same(path, folded)) continue;
        const char *name = keel_clyde_material_name(&in->arena, keel_clyde_item(mappings, i));
        if (!json_object_get(json_object_get(model->body, "materials"), name) ||
            strpbrk(name, "\"\\"))
            break;
        return (place){keel_arena_format(&in->arena, "materials[\"%s\"]", name), "material",
                       keel_clyde_get(keel_clyde_item(mappings, i), "material")};
    }
    return (place){0};
}

static place place_of(keel_clyde_importer *in, const keel_clyde_config *config,
                      const char *folded) {
    static const struct {
        const char *kind, *clyde, *keel;
    } fields[] = {{"texture", "implementation.contents.file", "file"},
                  {"texture", "implementation.wraps", "wrap"},
                  {"texture", "implementation.wrapt", "wrap"},
                  {"texture", "implementation.magfilter", "filter"},
                  {"material", FIRST_PASS "colorstate.color", "color"},
                  {"material", FIRST_PASS "cullstate.face", "double_sided"}};
    const keel_clyde_value *base = keel_clyde_base(config);
    if (base) {
        const char *field = keel_arena_format(&in->arena, "implementation.%s", config->kind);
        bool is_base = keel_same(folded, "base") || keel_same(folded, field);
        return is_base ? (place){"", config->kind, base} : (place){0};
    }
    for (size_t i = 0; i < KEEL_COUNT(fields); i++)
        if (keel_same(fields[i].kind, config->kind) && keel_same(fields[i].clyde, folded))
            return (place){.path = fields[i].keel};
    if (keel_same(config->kind, "material") &&
        keel_same(folded, FIRST_PASS "texturestate.units[0].texture"))
        return (place){"texture", "texture", keel_clyde_first_texture(config)};
    return mapping_place(in, config, folded);
}

static const char *join(keel_clyde_importer *in, const char *prefix, const char *path) {
    return *prefix ? keel_arena_format(&in->arena, "%s.%s", prefix, path) : path;
}

static json_t *with_prefix(keel_clyde_importer *in, const char *prefix, json_t *declaration) {
    json_t *paths = json_object_get(declaration, "paths"), *option = NULL, *value = NULL;
    json_t *moved = paths ? json_array() : json_object();
    for (size_t i = 0; i < json_array_size(paths); i++)
        json_array_append_new(
            moved, json_string(join(in, prefix, json_string_value(json_array_get(paths, i)))));
    const char *name = NULL, *path = NULL;
    json_object_foreach(json_object_get(declaration, "choices"), name, option) {
        json_t *settings = json_object();
        json_object_foreach(option, path, value)
            json_object_set(settings, join(in, prefix, path), value);
        json_object_set_new(moved, name, settings);
    }
    return json_pack("{so}", paths ? "paths" : "choices", moved);
}

static json_t *declaration_of(const keel_clyde_config *config, const char *clyde_name) {
    const char *name = json_string_value(json_object_get(config->parameters, clyde_name));
    return name ? json_object_get(config->declared, name) : NULL;
}

static const char *first_path(const json_t *declaration) {
    return json_string_value(json_array_get(json_object_get(declaration, "paths"), 0));
}

/* Follows `["Texture"]["File"]` from a place. */
static json_t *follow(keel_clyde_importer *in, const keel_clyde_config *config, place at,
                      const char *rest) {
    while (at.path && at.kind && keel_starts_with(rest, "[\"") && strstr(rest + 2, "\"]")) {
        const char *end = strstr(rest + 2, "\"]");
        const char *name = keel_arena_copy(&in->arena, rest + 2, (size_t)(end - rest - 2));
        const keel_clyde_config *target =
            keel_clyde_find(in, config, at.kind, keel_clyde_get_text(at.reference, "name", ""));
        json_t *declaration = target ? declaration_of(target, name) : NULL;
        rest = end + 2;
        if (declaration && !*rest) return with_prefix(in, at.path, declaration);
        const char *path = first_path(declaration);
        if (!path) return NULL;
        at = (place){join(in, at.path, path), keel_clyde_kind_at(path),
                     keel_clyde_get(keel_clyde_get(at.reference, "arguments"), name)};
    }
    return at.path && *at.path && !*rest ? json_pack("{s[s]}", "paths", at.path) : NULL;
}

/* False if they set different sorts of thing, which one argument cannot. */
static bool merge_paths(json_t *into, const json_t *more) {
    if (!first_path(into) || !first_path(more)) return false;
    const char *have = first_path(into), *add = first_path(more);
    const char *dot = strrchr(have, '.'), *other_dot = strrchr(add, '.');
    if (!keel_same(keel_clyde_kind_at(have), keel_clyde_kind_at(add))) return false;
    if (!keel_clyde_kind_at(have) &&
        !keel_same(dot ? dot + 1 : have, other_dot ? other_dot + 1 : add))
        return false;
    if (!json_equal(into, more))
        json_array_extend(json_object_get(into, "paths"), json_object_get(more, "paths"));
    return true;
}

static json_t *direct(keel_clyde_importer *in, const keel_clyde_config *config,
                      const keel_clyde_value *parameter) {
    const keel_clyde_value *paths =
        keel_clyde_strings(&in->arena, keel_clyde_get(parameter, "paths"));
    json_t *declaration = NULL;
    for (size_t i = 0; i < keel_clyde_length(paths); i++) {
        const char *path = keel_clyde_text(keel_clyde_item(paths, i), "");
        const char *argument = strstr(path, "[\"");
        size_t size = argument ? (size_t)(argument - path) : strlen(path);
        json_t *found =
            follow(in, config, place_of(in, config, fold(&in->arena, path, size)), path + size);
        if (found && !declaration)
            declaration = json_incref(found);
        else if (!found || !merge_paths(declaration, found))
            keel_clyde_lose(in, config, "the path %s of the parameter \"%s\"", path,
                            keel_clyde_get_text(parameter, "name", ""));
        json_decref(found);
    }
    return declaration;
}

static void apply(keel_clyde_importer *in, const keel_clyde_config *config, json_t *settings,
                  const json_t *declaration, keel_clyde_value *argument) {
    const json_t *paths = json_object_get(declaration, "paths");
    for (size_t i = 0; i < json_array_size(paths); i++) {
        const char *path = json_string_value(json_array_get(paths, i));
        json_object_set_new(settings, path, keel_clyde_value_for(in, config, path, argument));
    }
    json_object_update(settings, json_object_get(json_object_get(declaration, "choices"),
                                                 keel_clyde_text(argument, "")));
}

/* It gets no default, because Clyde applies no option until one is asked for. */
static json_t *choice(keel_clyde_importer *in, const keel_clyde_config *config,
                      const keel_clyde_value *parameter) {
    const keel_clyde_value *directs = keel_clyde_get(parameter, "directs");
    const keel_clyde_value *options = keel_clyde_get(parameter, "options");
    json_t *choices = json_object();
    for (size_t d = 0; d < keel_clyde_length(directs); d++) {
        const char *target = keel_clyde_get_text(keel_clyde_item(directs, d), "name", "");
        json_t *declaration = direct(in, config, keel_clyde_item(directs, d));
        for (size_t i = 0; declaration && i < keel_clyde_length(options); i++) {
            const keel_clyde_value *option = keel_clyde_item(options, i);
            const char *name = keel_clyde_get_text(option, "name", "");
            keel_clyde_value *argument =
                keel_clyde_get(keel_clyde_get(option, "arguments"), target);
            if (!json_object_get(choices, name)) json_object_set_new(choices, name, json_object());
            if (argument) apply(in, config, json_object_get(choices, name), declaration, argument);
        }
        json_decref(declaration);
    }
    if (json_object_size(choices)) return json_pack("{so}", "choices", choices);
    json_decref(choices);
    return NULL;
}

/* Keel inherits parameters where Clyde does not, so a name may be taken. */
static void declare(keel_clyde_importer *in, keel_clyde_config *config, const char *clyde_name,
                    json_t *declaration) {
    const char *name = clyde_name;
    json_t *taken = NULL;
    for (int n = 2;
         (taken = json_object_get(config->declared, name)) && !json_equal(taken, declaration); n++)
        name = keel_arena_format(&in->arena, "%s%d", clyde_name, n);
    if (name != clyde_name)
        keel_clyde_lose(in, config, "the parameter name \"%s\", now \"%s\"", clyde_name, name);
    json_object_set_new(config->parameters, clyde_name, json_string(name));
    if (taken) return;
    if (!json_object_get(config->body, "params"))
        json_object_set_new(config->body, "params", json_object());
    json_object_set(json_object_get(config->body, "params"), name, declaration);
    json_object_set(config->declared, name, declaration);
}

void keel_clyde_add_parameters(keel_clyde_importer *in, keel_clyde_config *config) {
    keel_clyde_value *parameters = keel_clyde_get(config->source, "parameters");
    for (size_t i = 0; i < keel_clyde_length(parameters); i++) {
        const keel_clyde_value *parameter = keel_clyde_item(parameters, i);
        const char *name = keel_clyde_get_text(parameter, "name", "");
        json_t *declaration = keel_clyde_is(parameter, "Parameter$Choice")
                                  ? choice(in, config, parameter)
                                  : direct(in, config, parameter);
        if (declaration && *name && json_object_size(config->declared) < MAX_PARAMETERS)
            declare(in, config, name, declaration);
        else
            keel_clyde_lose(in, config, "the parameter \"%s\"", name);
        if (keel_clyde_is(parameter, "Parameter$Translated"))
            keel_clyde_lose(in, config, "the translations of the parameter \"%s\"", name);
        json_decref(declaration);
    }
    if (parameters) parameters->accounted = true;
}

static void add_argument(keel_clyde_importer *in, const keel_clyde_config *from,
                         const keel_clyde_config *target, const char *name, keel_clyde_value *value,
                         json_t *with) {
    const json_t *declaration = declaration_of(target, name);
    const char *path = first_path(declaration), *option = keel_clyde_text(value, "");
    json_t *argument = NULL;
    if (path)
        argument = keel_clyde_value_for(in, from, path, value);
    else if (json_object_get(json_object_get(declaration, "choices"), option))
        argument = json_string(option);
    else
        keel_clyde_lose(in, from, "the argument \"%s\" to \"%s\"", name, target->name);
    json_object_set_new(with, json_string_value(json_object_get(target->parameters, name)),
                        argument);
}

json_t *keel_clyde_reference(keel_clyde_importer *in, const keel_clyde_config *from,
                             const char *kind, keel_clyde_value *reference) {
    const char *name = keel_clyde_get_text(reference, "name", "");
    const keel_clyde_config *target = keel_clyde_find(in, from, kind, name);
    reference->accounted = true;
    if (!target) {
        keel_clyde_lose(in, from,
                        "its use of the %s \"%s\", which is missing or could not be "
                        "imported",
                        kind, name);
        return NULL;
    }
    json_t *body = json_pack("{ss}", "use", target->keel_name), *with = json_object();
    const keel_clyde_value *arguments = keel_clyde_get(reference, "arguments");
    for (size_t i = 0; i < keel_clyde_pairs(arguments); i++)
        add_argument(in, from, target, keel_clyde_text(arguments->items[2 * i], ""),
                     arguments->items[2 * i + 1], with);
    if (json_object_size(with)) json_object_set(body, "with", with);
    json_decref(with);
    return body;
}
