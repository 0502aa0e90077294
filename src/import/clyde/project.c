/* Finding a resource folder's configs. */
#include "base/diag.h"
#include "base/encoding.h"
#include "base/letters.h"
#include "import/clyde/importer.h"
#include "vfs/path.h"

void keel_clyde_lose(keel_clyde_importer *in, const keel_clyde_config *config, const char *format,
                     ...) {
    keel_text_format(&in->report, "%s: ", config->file);
    if (config->name && config->name != config->file)
        keel_text_format(&in->report, "%s \"%s\": ", config->kind, config->name);
    va_list arguments;
    va_start(arguments, format);
    keel_text_vformat(&in->report, format, arguments);
    va_end(arguments);
    keel_text_add(&in->report, "\n");
    in->output->losses++;
}

void keel_clyde_lose_all(keel_clyde_importer *in, const keel_clyde_config *config,
                         keel_diag *diag) {
    for (size_t i = 0; i < diag->count; i++)
        keel_clyde_lose(in, config, "%s", diag->messages[i].text);
    keel_diag_clear(diag);
}

static const char *key_of(keel_clyde_importer *in, const char *kind, const char *owner,
                          const char *name) {
    return keel_arena_format(&in->arena, "%s\n%s\n%s", kind, owner, name);
}

keel_clyde_config *keel_clyde_find(keel_clyde_importer *in, const keel_clyde_config *from,
                                   const char *kind, const char *name) {
    keel_clyde_config *found = keel_map_get_text(&in->configs, key_of(in, kind, from->owner, name));
    if (!found || found == from)
        found = keel_map_get_text(&in->configs, key_of(in, kind, "", name));
    if (found) keel_clyde_convert(in, found);
    return found && found->body ? found : NULL;
}

/* A model is named by the path of its YAML file, and a local config after its model. */
static const char *name_in_keel(keel_clyde_importer *in, const keel_clyde_config *config) {
    const char *name = config->name;
    if (keel_same(config->kind, "model")) return keel_arena_format(&in->arena, "%s.yaml", name);
    if (*config->owner) name = keel_arena_format(&in->arena, "%s/%s", config->owner, name);
    while (!*name || *name == '=' ||
           keel_map_get_text(&in->names, key_of(in, config->kind, "", name)))
        name = keel_arena_format(&in->arena, "_%s", name);
    keel_map_put_text(&in->names, key_of(in, config->kind, "", name))->value = in;
    if (name != config->name) keel_clyde_lose(in, config, "its name, now \"%s\"", name);
    return name;
}

static void add_config(keel_clyde_importer *in, keel_clyde_config config) {
    const char *owner = keel_same(config.kind, "model") ? "" : config.owner;
    keel_map_entry *entry =
        keel_map_put_text(&in->configs, key_of(in, config.kind, owner, config.name));
    if (entry->value) {
        keel_clyde_lose(in, &config, "a second config of that name");
        return;
    }
    config.keel_name = name_in_keel(in, &config);
    entry->value = keel_arena_copy(&in->arena, &config, sizeof config);
}

static void add_group(keel_clyde_importer *in, keel_clyde_config group,
                      const keel_clyde_value *all) {
    bool known = keel_same(group.kind, "texture") || keel_same(group.kind, "material");
    for (size_t i = 0; i < keel_clyde_length(all); i++) {
        group.source = keel_clyde_item(all, i);
        group.name = keel_clyde_get_text(group.source, "name", "");
        if (known && group.source)
            add_config(in, group);
        else
            keel_clyde_lose(in, &group, "the whole config, since Keel has no such kind");
    }
}

/* `a.b.RenderQueueConfig` gives `render_queue`. */
static const char *group_name(keel_arena *arena, const char *class_name) {
    const char *dot = strrchr(class_name, '.'), *name = dot ? dot + 1 : class_name;
    size_t size = strcspn(name, ";"), suffix = strlen("Config");
    if (size > suffix && keel_starts_with(name + size - suffix, "Config")) size -= suffix;
    char *snake = keel_arena_alloc(arena, 2 * size + 1, 1), *end = snake;
    for (size_t i = 0; i < size; i++) {
        if (i && keel_is_capital(name[i])) *end++ = '_';
        *end++ = keel_lower(name[i]);
    }
    return snake;
}

/* The file's value lives until the import ends. */
static keel_clyde_value *load(keel_clyde_importer *in, const char *path) {
    keel_diag causes = {0};
    keel_clyde_file file = {0};
    keel_bytes *bytes = keel_vfs_read(in->vfs, path, KEEL_NOWHERE, &causes);
    bool done = bytes && keel_clyde_read(&file, bytes);
    if (*file.fault)
        keel_report(&causes, KEEL_ERROR, KEEL_NOWHERE, "the whole file: %s", file.fault);
    keel_clyde_lose_all(in, &(keel_clyde_config){.file = path}, &causes);
    keel_release(bytes);
    KEEL_PUSH(in->files, file);
    return done ? file.root : NULL;
}

/* As in Clyde, the binary file is read only if the XML one cannot be. */
static void load_group(keel_clyde_importer *in, const char *folder, const char *class_name) {
    keel_clyde_config group = {.kind = group_name(&in->arena, class_name), .owner = ""};
    const keel_clyde_value *all = NULL;
    for (int binary = 0; binary < 2; binary++) {
        const char *path =
            keel_arena_format(&in->arena, "%s%s.%s", folder, group.kind, binary ? "dat" : "xml");
        keel_map_put_text(&in->names, path)->value = in;
        if (all || !keel_vfs_exists(in->vfs, path, KEEL_NOWHERE, NULL)) continue;
        group.file = path;
        all = load(in, path);
    }
    add_group(in, group,
              keel_clyde_is(all, "ConfigGroup$Data") ? keel_clyde_get(all, "array") : all);
}

/* The value of `global.classes`, with its continued lines. NULL if there is none. */
static char *global_classes(keel_arena *arena, const char *text) {
    static const char key[] = "global.classes";
    for (; *text; text += strcspn(text, "\r\n")) {
        text += strspn(text, " \t\r\n");
        if (!keel_starts_with(text, key) || !strchr(" \t=:", text[strlen(key)])) continue;
        const char *start = text + strlen(key), *end = start + strcspn(start, "\r\n");
        while (*end && end[-1] == '\\') {
            end += keel_starts_with(end, "\r\n") ? 2 : 1;
            end += strcspn(end, "\r\n");
        }
        return keel_arena_copy(arena, start, (size_t)(end - start));
    }
    return NULL;
}

static bool load_groups(keel_clyde_importer *in, const char *name, keel_diag *diag) {
    static const char *const places[] = {"config/manager.properties", "config/manager.txt",
                                         "manager.properties", "manager.txt"};
    static const char separators[] = " \t\r\n\\,=:";
    for (size_t i = 0; i < KEEL_COUNT(places); i++) {
        keel_bytes *bytes = keel_vfs_read(in->vfs, places[i], KEEL_NOWHERE, NULL);
        if (!bytes) continue;
        keel_text text = keel_text_decode(bytes->data, bytes->size, NULL);
        const char *classes = global_classes(&in->arena, text.bytes);
        keel_text_free(&text);
        keel_release(bytes);
        if (!classes)
            return KEEL_FAIL(diag, KEEL_IN_FILE(name), "%s has no \"global.classes\"", places[i]);
        keel_map_put_text(&in->names, places[i])->value = in;
        while (*(classes += strspn(classes, separators))) {
            size_t size = strcspn(classes, separators);
            load_group(in, strchr(places[i], '/') ? "config/" : "",
                       keel_arena_copy(&in->arena, classes, size));
            classes += size;
        }
        return true;
    }
    return KEEL_FAIL(diag, KEEL_IN_FILE(name),
                     "it has no config/manager.properties; name the game's rsrc folder");
}

static void load_model(keel_clyde_importer *in, const char *path) {
    keel_clyde_config model = {.kind = "model", .name = path, .file = path, .owner = path};
    model.source = load(in, path);
    if (!model.source) keel_map_put_text(&in->names, path)->value = in;
    if (!keel_clyde_is(model.source, "ModelConfig") || keel_starts_with(path, "config/")) {
        keel_clyde_free(&in->files.items[--in->files.count]);
        return;
    }
    keel_map_put_text(&in->names, path)->value = in;
    add_config(in, model);
    const keel_clyde_value *groups =
        keel_clyde_get(keel_clyde_get(model.source, "configs"), "groups");
    for (size_t i = 0; i < keel_clyde_length(groups); i++) {
        const keel_clyde_value *group = keel_clyde_item(groups, i);
        const keel_clyde_value *all = keel_clyde_get(group, "configs");
        const char *element = all && all->class_name ? all->class_name : "";
        model.kind = group_name(&in->arena, keel_clyde_get_text(group, "class", element));
        add_group(in, model, all);
    }
}

static void convert_all(keel_clyde_importer *in) {
    keel_paths *paths = keel_vfs_list(in->vfs, "");
    for (size_t i = 0; i < paths->count; i++)
        if (keel_has_extension(paths->items[i], ".dat") &&
            !keel_map_get_text(&in->names, paths->items[i]))
            load_model(in, paths->items[i]);
    for (size_t i = 0; i < in->configs.count; i++)
        keel_clyde_convert(in, in->configs.entries[i].value);
    keel_clyde_write_configs(in);
    for (size_t i = 0; i < paths->count; i++)
        if (!keel_map_get_text(&in->names, paths->items[i]) &&
            !keel_map_get_text(&in->copied, paths->items[i]))
            keel_clyde_lose(in, &(keel_clyde_config){.file = paths->items[i]},
                            "the whole file, which no imported config uses");
    keel_clyde_write_report(in);
    keel_release(paths);
}

bool keel_clyde_import(keel_vfs *resources, const char *name, keel_clyde_output *output,
                       keel_diag *diag) {
    keel_clyde_importer in = {
        .vfs = resources, .assets = keel_assets_create(resources), .output = output};
    keel_text_add(&in.report, "What was not carried over from Clyde:\n\n");
    bool found = load_groups(&in, name, diag);
    if (found) convert_all(&in);
    for (size_t i = 0; i < in.configs.count; i++) {
        keel_clyde_config *config = in.configs.entries[i].value;
        json_decref(config->body);
        json_decref(config->parameters);
        json_decref(config->declared);
    }
    for (size_t i = 0; i < in.files.count; i++) keel_clyde_free(&in.files.items[i]);
    KEEL_ARRAY_FREE(in.files);
    keel_map_free(&in.configs);
    keel_map_free(&in.names);
    keel_map_free(&in.copied);
    keel_text_free(&in.report);
    keel_arena_free(&in.arena);
    keel_assets_destroy(in.assets);
    return found && !in.failed;
}
