/* project/uses: the fields that name a config or a file. */
#include "editor/browse/browse.h"

enum { PAGE = 200 };

bool keel_browse_is_inside(const keel_use *use, keel_named named) {
    if (named.path) return keel_same(use->yaml->source->path, named.path);
    const keel_config_site *holder = use->holder;
    while (holder && holder != named.site) holder = holder->owner;
    return holder != NULL;
}

bool keel_browse_hides_another(const keel_index *index, const keel_config_site *site) {
    for (size_t i = 0; site && site->owner && i < index->sites.count; i++) {
        const keel_config_site *other = index->sites.items[i];
        if (other == site || other->kind != site->kind || !keel_same(other->name, site->name))
            continue;
        const keel_config_site *outer = site->owner;
        while (outer && outer != other->owner) outer = outer->owner;
        if (outer == other->owner) return true;
    }
    return false;
}

/* A `use` is not a field of its own, but what its body is made from. */
static json_t *path_of(const keel_use *use) {
    if (!use->holder) return json_string("scene");
    keel_steps steps = {0};
    keel_entry_steps(use->holder->body, use->where, &steps);
    if (steps.count && keel_same(KEEL_LAST(steps).key, "use")) steps.count--;
    keel_text text = {0};
    for (size_t i = 0; i < steps.count; i++) keel_path_add(&text, steps.items[i]);
    json_t *path = keel_json_text(keel_text_get(&text));
    keel_text_free(&text);
    KEEL_ARRAY_FREE(steps);
    return path;
}

static json_t *describe(const keel_use *use) {
    json_t *subject = use->holder
                          ? keel_browse_subject(use->holder)
                          : json_pack("{s:s, s:s}", "kind", "settings", "name", KEEL_SETTINGS_FILE);
    return json_pack("{s:o, s:o, s:o, s:I, s:I}", "subject", subject, "path", path_of(use), "file",
                     keel_json_text(use->where.source->path), "line", (json_int_t)use->where.line,
                     "column", (json_int_t)use->where.column);
}

bool keel_browse_needs(const keel_use *use, keel_named named) {
    if (keel_use_names(use, named)) return true;
    return named.path && use->target && !keel_browse_is_inside(use, named) &&
           keel_same(use->target->yaml->source->path, named.path);
}

json_t *keel_browse_uses(keel_exchange *exchange) {
    json_t *subject = NULL;
    keel_named named;
    size_t offset = 0, count = PAGE, total = 0;
    bool outside = false;
    if (!keel_in_object(exchange, "subject", KEEL_NEEDED, &subject) ||
        !keel_in_count(exchange, "offset", KEEL_OPTIONAL, UINT32_MAX, &offset) ||
        !keel_in_count(exchange, "count", KEEL_OPTIONAL, UINT32_MAX, &count) ||
        !keel_in_bool(exchange, "outside", KEEL_OPTIONAL, &outside) ||
        !keel_browse_find(exchange, subject, &named)) {
        return NULL;
    }
    keel_index index = keel_index_create(keel_editor_project(exchange->editor));
    json_t *uses = json_array();
    for (size_t i = 0; i < index.uses.count; i++) {
        const keel_use *use = &index.uses.items[i];
        if (!keel_browse_needs(use, named) || (outside && keel_browse_is_inside(use, named)))
            continue;
        if (total++ >= offset && json_array_size(uses) < count)
            json_array_append_new(uses, describe(use));
    }
    bool hides = keel_browse_hides_another(&index, named.site);
    keel_index_free(&index);
    return json_pack("{s:o, s:I, s:b}", "uses", uses, "total", (json_int_t)total, "hides", hides);
}
