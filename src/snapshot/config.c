/* References to configs: {kind, name, with}, or {kind, inside, path} for one that is written inside
 * another. What they lead to is whatever the files say when the snapshot is restored. */
#include "base/diag.h"
#include "config/resolved.h"
#include "snapshot/object.h"

void keel_saver_free(keel_saver *saver) {
    keel_snapshot_destroy(saver->origins);
    saver->origins = NULL;
    keel_map_free(&saver->origin_of);
}

void keel_put_arguments(keel_datum *parent, const keel_argument *arguments, size_t count) {
    keel_datum *with = count ? keel_put_group(parent, "with") : NULL;
    for (size_t i = 0; i < count; i++) keel_put_value(with, arguments[i].name, arguments[i].value);
}

keel_argument *keel_get_arguments(const keel_datum *parent, keel_arena *arena, size_t *count) {
    const keel_datum *with = keel_get_member(parent, "with");
    keel_argument *arguments = keel_arena_alloc(arena, keel_member_count(with), sizeof *arguments);
    *count = 0;
    KEEL_EACH_MEMBER (member, with) {
        if (member->name)
            arguments[(*count)++] = (keel_argument){member->name, keel_get_value(member, NULL)};
    }
    return arguments;
}

static bool is_had_by_name(keel_configs *configs, const keel_config *config) {
    const keel_config *named =
        keel_configs_get(configs, config->kind->name, config->name, NULL, 0, NULL);
    bool same = named && named->hash == config->hash;
    keel_release(named);
    return same;
}

static void put_name(keel_datum *group, const keel_config *config) {
    keel_put_text(group, "kind", config->kind->name);
    keel_put_text(group, "name", config->asked_as ? config->asked_as : config->name);
    keel_put_arguments(group, config->arguments, config->argument_count);
}

typedef struct step {
    const struct step *before;
    const char *key;
    size_t index;
} step;

static void put_steps(keel_datum *path, const step *last) {
    if (!last) return;
    put_steps(path, last->before);
    if (last->key) {
        keel_put_text(path, NULL, last->key);
    } else {
        keel_put_unsigned(path, NULL, last->index);
    }
}

static void note_inner(keel_saver *saver, const keel_config *top, const keel_setting *setting,
                       const step *last) {
    const keel_config *config = setting->config;
    if (config) {
        keel_map_entry *entry = keel_map_put(&saver->origin_of, &config->hash, sizeof config->hash);
        if (entry->value) return;
        keel_datum *origin = entry->value = keel_put_group(&saver->origins->root, "origin");
        keel_put_text(origin, "kind", config->kind->name);
        put_name(keel_put_group(origin, "inside"), top);
        put_steps(keel_put_list(origin, "path"), last);
        setting = &config->settings;
    }
    for (size_t i = 0; i < setting->count; i++)
        note_inner(saver, top, &setting->items[i], &(step){last, setting->items[i].key, i});
}

typedef KEEL_ARRAY(const keel_config *) config_list;

static void collect(void *user, const keel_config *config) {
    config_list *all = user;
    if (config->name) KEEL_PUSH(*all, keel_retain(config));
}

static int by_name(const void *left, const void *right) {
    const keel_config *a = *(const keel_config *const *)left,
                      *b = *(const keel_config *const *)right;
    if (a->argument_count != b->argument_count)
        return a->argument_count < b->argument_count ? -1 : 1;
    int order = strcmp(a->kind->name, b->kind->name);
    return order ? order : strcmp(a->name, b->name);
}

/* In an order that does not depend on what the run happened to load first. */
static void find_origins(keel_saver *saver) {
    saver->origins = keel_snapshot_create();
    config_list all = {0};
    keel_configs_visit(saver->configs, collect, &all);
    keel_configs_visit_asked(saver->configs, collect, &all);
    if (all.count) qsort((void *)all.items, all.count, sizeof *all.items, by_name);
    for (size_t i = 0; i < all.count; i++) {
        const keel_config *top = all.items[i];
        if (top->asked_as || is_had_by_name(saver->configs, top))
            note_inner(saver, top, &top->settings, NULL);
        keel_release(top);
    }
    KEEL_ARRAY_FREE(all);
}

keel_datum *keel_put_config(keel_saver *saver, keel_datum *parent, const char *name,
                            const keel_config *config) {
    if (!config->asked_as && !(config->name && is_had_by_name(saver->configs, config))) {
        if (!saver->origins) find_origins(saver);
        const keel_datum *origin =
            keel_map_get(&saver->origin_of, &config->hash, sizeof config->hash);
        if (origin) return keel_put_copy(parent, name, origin);
        if (!config->name)
            keel_report(saver->diag, KEEL_WARNING, config->where,
                        "a field points to this %s, which cannot be found again; give it a name",
                        config->kind->name);
    }
    keel_datum *group = keel_put_group(parent, name);
    put_name(group, config);
    return group;
}

static const keel_config *ask(keel_configs *configs, const keel_datum *datum) {
    const char *kind = keel_get_text(datum, "kind"), *name = keel_get_text(datum, "name");
    if (!kind || !name) return NULL;
    keel_arena arena = {0};
    size_t count = 0;
    const keel_argument *arguments = keel_get_arguments(datum, &arena, &count);
    const keel_config *config = keel_configs_get(configs, kind, name, arguments, count, NULL);
    keel_arena_free(&arena);
    return config;
}

static const keel_config *follow(const keel_config *config, const keel_datum *path) {
    const keel_setting *at = config ? &config->settings : NULL;
    KEEL_EACH_MEMBER (next, path) {
        if (!at) return NULL;
        if (at->config) at = &at->config->settings;
        const char *key = keel_get_text(next, NULL);
        uint64_t index = keel_get_unsigned(next, NULL);
        at = key ? keel_setting_find(at, key) : index < at->count ? &at->items[index] : NULL;
    }
    return at ? at->config : NULL;
}

const keel_config *keel_get_config(const keel_loader *loader, const keel_datum *datum) {
    const keel_datum *inside = keel_get_member(datum, "inside"), *named = inside ? inside : datum;
    const keel_config *top = ask(loader->configs, named);
    const keel_config *config = inside ? follow(top, keel_get_member(datum, "path")) : top;
    const char *kind = keel_get_text(datum, "kind"), *name = keel_get_text(named, "name");
    if (config && keel_same(config->kind->name, kind)) {
        keel_map_entry *entry =
            keel_map_put(&loader->keep->configs, (const void *)&config, sizeof(void *));
        if (!entry->value) entry->value = keel_retain(config);
    } else {
        config = NULL;
        keel_report(loader->diag, KEEL_WARNING, KEEL_NOWHERE,
                    "the %s %s\"%s\" is gone, so the fields that held it are reset",
                    kind ? kind : "config", inside ? "inside " : "", name ? name : "");
    }
    keel_release(top);
    return config;
}
