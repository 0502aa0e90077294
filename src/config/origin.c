/* From the address of a field back to where it was written. */
#include "config/resolved.h"
#include "reflect/value.h"

static bool found_at(const keel_setting *setting, keel_finding *finding) {
    bool varies = setting->term.expr && setting->value.type == KEEL_NONE;
    *finding = (keel_finding){{setting->where, .written = true, .varies = varies}, setting};
    return true;
}

/* `at` is the single field, or the item, that `setting` describes. */
static bool search_item(const keel_setting *setting, const void *at, const void *field,
                        keel_finding *finding) {
    bool variant = setting->field->type()->form == KEEL_FORM_VARIANT;
    bool embedded = !variant && !setting->field->indirect;
    if (at == field && (!embedded || setting->form == KEEL_SETTING_VALUE))
        return found_at(setting, finding);
    if (setting->form == KEEL_SETTING_VALUE) return false;
    if (variant) {
        at = ((const keel_variant *)at)->data;
        /* Outside a map, the name of the chosen type is a level of its own. */
        if (setting->type->form == KEEL_FORM_VARIANT) setting = &setting->items[0];
    } else if (!embedded) {
        at = *(const void *const *)at;
    }
    return at && keel_setting_search(setting, at, field, finding);
}

static bool search_field(const keel_setting *setting, const void *at, const void *field,
                         keel_finding *finding) {
    if (setting->field->container == KEEL_CONTAINER_NONE)
        return search_item(setting, at, field, finding);
    if (at == field) return found_at(setting, finding);
    keel_items items = keel_items_load(setting->field, at);
    for (size_t i = 0; i < KEEL_MIN(items.count, setting->count); i++) {
        const char *item = (const char *)items.items + i * keel_item_size(setting->field);
        if (search_item(&setting->items[i], item, field, finding)) return true;
    }
    return false;
}

bool keel_setting_search(const keel_setting *group, const void *object, const void *field,
                         keel_finding *finding) {
    keel_location where = group->where;
    group = keel_setting_fields(group);
    bool inside = (uintptr_t)field - (uintptr_t)object < group->type->size;
    for (size_t i = 0; i < group->count; i++) {
        const keel_setting *item = &group->items[i];
        size_t offset = 0;
        keel_type_find(group->type, item->key, &offset);
        const char *at = (const char *)object + offset;
        bool leads_away = item->field->indirect || item->field->container != KEEL_CONTAINER_NONE;
        if (inside && leads_away && at != field) continue;
        if (search_field(item, at, field, finding)) return true;
    }
    if (inside) *finding = (keel_finding){.origin.where = where};
    return inside;
}

bool keel_setting_origin(const keel_setting *group, const void *object, const void *field,
                         keel_origin *origin) {
    keel_finding finding;
    if (!keel_setting_search(group, object, field, &finding)) return false;
    *origin = finding.origin;
    return true;
}

keel_origin keel_config_origin(const keel_config *config, const void *field) {
    keel_origin origin = {.where = config->where};
    keel_setting_origin(&config->settings, config->data, field, &origin);
    return origin;
}
