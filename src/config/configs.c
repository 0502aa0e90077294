/* Making a keel_configs, its kinds, and listing what it has. */
#include "config/manager.h"

#include "reflect/value.h"
#include "vfs/paths.h"

static void finish_kind(void *object) { keel_map_free(&((keel_kind *)object)->names); }

keel_kind *keel_kind_create(const keel_kind_desc *desc) {
    keel_kind *kind = keel_counted_create(sizeof *kind, finish_kind);
    kind->desc = *desc;
    return kind;
}

keel_configs *keel_configs_create(const keel_configs_desc *desc) {
    if (!KEEL_GIVEN(KEEL_STDERR, desc && desc->vfs, "`vfs`")) return NULL;
    keel_configs *configs = keel_alloc(1, sizeof *configs);
    configs->vfs = keel_retain(desc->vfs);
    configs->functions = keel_retain(desc->functions);
    KEEL_PUSH(configs->kinds, keel_texts_kind_create());
    return configs;
}

void keel_configs_destroy(keel_configs *configs) {
    if (!configs) return;
    keel_configs_roll_back(configs);
    keel_cache_free(&configs->cache);
    while (configs->sheets.count) {
        keel_sheet *sheet = configs->sheets.entries[configs->sheets.count - 1].value;
        keel_sheet_uninstall(configs, sheet);
        keel_release(sheet);
    }
    for (size_t i = 0; i < configs->kinds.count; i++) keel_release(configs->kinds.items[i]);
    KEEL_ARRAY_FREE(configs->kinds);
    KEEL_ARRAY_FREE(configs->variants);
    KEEL_ARRAY_FREE(configs->listeners);
    keel_map_free(&configs->sheets);
    keel_map_free(&configs->pending);
    keel_release(configs->functions);
    keel_release(configs->vfs);
    free(configs->language);
    free(configs);
}

const char *keel_article(const char *noun) {
    return *noun && strchr("aeioAEIO", *noun) ? "an" : "a";
}

keel_kind *keel_kind_named(const keel_configs *configs, const char *name) {
    for (size_t i = 0; i < configs->kinds.count; i++) {
        if (keel_same(configs->kinds.items[i]->desc.name, name)) return configs->kinds.items[i];
    }
    return NULL;
}

keel_kind *keel_kind_holding(const keel_configs *configs, const keel_type *type) {
    for (size_t i = 0; i < configs->kinds.count; i++) {
        const keel_type *own = configs->kinds.items[i]->desc.type;
        if (own == type || (own->self && own->self == type->self)) return configs->kinds.items[i];
    }
    return NULL;
}

keel_kind *keel_kind_require(const keel_configs *configs, const char *name, keel_location where,
                             keel_diag *diag) {
    keel_kind *kind = keel_kind_named(configs, name);
    if (kind) return kind;
    keel_guess guess = {.word = name ? name : ""};
    keel_text all = {0};
    for (size_t i = 0; i < configs->kinds.count; i++) {
        const char *offered = configs->kinds.items[i]->desc.name;
        keel_guess_offer(&guess, offered);
        keel_text_format(&all, "%s%s", i ? ", " : "; the kinds are ", offered);
    }
    keel_report(diag, KEEL_ERROR, where, "there is no kind of config \"%s\"%s", guess.word,
                guess.best ? keel_guess_hint(&guess) : keel_text_get(&all));
    keel_text_free(&all);
    return NULL;
}

static bool can_add(const keel_configs *configs, const char *name, const keel_type *type,
                    keel_diag *diag) {
    if (!name || !*name || !type || type->form != KEEL_FORM_STRUCT) {
        return KEEL_FAIL(diag, KEEL_NOWHERE, "a kind or variant needs a name and a struct type");
    }
    if (type->alignment > alignof(max_align_t)) {
        return KEEL_FAIL(diag, KEEL_NOWHERE, "%s is aligned more strictly than malloc aligns",
                         type->name);
    }
    return !configs->loaded ||
           KEEL_FAIL(diag, KEEL_NOWHERE, "%s must be added before configs are loaded", type->name);
}

static bool has_fit_fields(const keel_kind_desc *desc, keel_diag *diag) {
    static const char *const words[] = {"use", "with", "params", "doc"};
    size_t offset = 0;
    for (size_t i = 0; i < KEEL_COUNT(words); i++) {
        if (!keel_type_find(desc->type, words[i], &offset)) continue;
        return KEEL_FAIL(diag, KEEL_NOWHERE,
                         "the kind \"%s\" cannot have a field \"%s\", a word that every body has",
                         desc->name, words[i]);
    }
    if (!desc->asset_field) return true;
    const keel_field *field = keel_type_find(desc->type, desc->asset_field, &offset);
    return (field && field->type()->form == KEEL_FORM_STRING &&
            field->container == KEEL_CONTAINER_NONE) ||
           KEEL_FAIL(diag, KEEL_NOWHERE, "the kind \"%s\" has no string field \"%s\" for its asset",
                     desc->name, desc->asset_field);
}

bool keel_configs_add_kind(keel_configs *configs, const keel_kind_desc *desc, keel_diag *diag) {
    if (!KEEL_GIVEN(diag, desc, "desc")) return false;
    if (!can_add(configs, desc->name, desc->type, diag) || !has_fit_fields(desc, diag))
        return false;
    if (keel_kind_named(configs, desc->name)) {
        return KEEL_FAIL(diag, KEEL_NOWHERE, "there is a kind \"%s\" already", desc->name);
    }
    const keel_kind *other = keel_kind_holding(configs, desc->type);
    if (other) {
        return KEEL_FAIL(diag, KEEL_NOWHERE, "%s is the type of the kind \"%s\" already",
                         desc->type->name, other->desc.name);
    }
    KEEL_PUSH(configs->kinds, keel_kind_create(desc));
    return true;
}

bool keel_configs_add_variant(keel_configs *configs, const char *family, const keel_type *type,
                              keel_diag *diag) {
    if (!can_add(configs, family, type, diag)) return false;
    const keel_type *other = NULL;
    for (size_t i = 0; (other = keel_configs_variant(configs, family, i)); i++) {
        if (!keel_same(other->name, type->name)) continue;
        return KEEL_FAIL(diag, KEEL_NOWHERE, "there is %s %s \"%s\" already", keel_article(family),
                         family, type->name);
    }
    KEEL_PUSH(configs->variants, (keel_family_member){family, type});
    return true;
}

const keel_type *keel_configs_variant(const keel_configs *configs, const char *family,
                                      size_t index) {
    for (size_t i = 0; i < configs->variants.count; i++) {
        const keel_family_member *member = &configs->variants.items[i];
        if (keel_same(member->family, family) && index-- == 0) return member->type;
    }
    return NULL;
}

void keel_configs_place_kind(keel_configs *configs, const char *kind) {
    keel_kind *found = keel_kind_named(configs, kind);
    if (found) found->placed = true;
}

const keel_kind_desc *keel_configs_kind(const keel_configs *configs, size_t index) {
    return index < configs->kinds.count ? &configs->kinds.items[index]->desc : NULL;
}

const keel_kind_desc *keel_configs_kind_of(const keel_configs *configs, const keel_type *type) {
    const keel_kind *kind = keel_kind_holding(configs, type);
    return kind ? &kind->desc : NULL;
}

keel_paths *keel_configs_names(const keel_configs *configs, const char *kind, const char *folder) {
    if (!KEEL_GIVEN(KEEL_STDERR, kind, "kind")) return NULL;
    const keel_kind *found = keel_kind_named(configs, kind);
    size_t length = folder ? strlen(folder) : 0;
    if (length && folder[length - 1] == '/') length--;
    keel_map names = {0};
    for (size_t i = 0; found && i < found->names.count; i++) {
        const char *name = found->names.entries[i].key;
        if (length && (strncmp(name, folder, length) != 0 || name[length] != '/')) continue;
        keel_map_put_text(&names, name);
    }
    return keel_paths_take(&names);
}

static void visit_some(keel_configs *configs, bool flawed,
                       void (*visit)(void *user, const keel_config *config), void *user) {
    for (size_t i = 0; i < configs->sheets.count; i++) {
        const keel_sheet *sheet = configs->sheets.entries[i].value;
        for (size_t k = 0; k < sheet->definitions.count; k++) {
            const keel_definition *definition = sheet->definitions.items[k];
            if (definition->locals && definition->locals->read_parameters) continue;
            keel_resolved *resolved = keel_retain(definition->resolved);
            if (resolved && (resolved->flawed_in != 0) == flawed) visit(user, &resolved->config);
            keel_release(resolved);
        }
    }
}

void keel_configs_visit(keel_configs *configs, void (*visit)(void *user, const keel_config *config),
                        void *user) {
    visit_some(configs, false, visit, user);
}

void keel_configs_visit_flawed(keel_configs *configs,
                               void (*visit)(void *user, const keel_config *config), void *user) {
    visit_some(configs, true, visit, user);
}

const void *keel_config_data(const keel_config *config, const keel_type *type) {
    if (!config || !type) return NULL;
    const keel_type *own = config->kind->type;
    return own == type || (own->self && own->self == type->self) ? config->data : NULL;
}

const keel_config *keel_config_of(const void *data) {
    return data ? (const keel_config *)((const char *)data - offsetof(keel_resolved, data)) : NULL;
}

const keel_setting *keel_setting_find(const keel_setting *group, const char *key) {
    for (size_t i = 0; group && i < group->count; i++) {
        if (keel_same(group->items[i].key, key)) return &group->items[i];
    }
    return NULL;
}
