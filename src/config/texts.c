/* The built-in kind `texts`, and looking a key up in it for a translated parameter. */
#include "config/resolver.h"

typedef struct {
    KEEL_MAP_OF(const char *) entries;
} keel_texts;

KEEL_TYPE(keel_texts, KEEL_MAP(entries, .doc = "The text for each key."));

keel_kind *keel_texts_kind_create(void) {
    return keel_kind_create(&(keel_kind_desc){
        .name = "texts",
        .type = KEEL_TYPE_OF(keel_texts),
        .doc = "A table for translated parameters. NAME/fr holds the French for the table NAME."});
}

static const keel_texts *table_of(keel_pass *pass, keel_definition *definition,
                                  keel_location where) {
    const keel_resolved *resolved =
        definition ? keel_resolve_definition(pass, definition, where) : NULL;
    if (resolved) keel_add_needs(pass, resolved);
    return resolved ? resolved->config.data : NULL;
}

static const char *find_text(const keel_texts *table, const char *key) {
    for (size_t i = 0; table && i < table->entries.count; i++) {
        if (keel_same(table->entries.keys[i], key)) return table->entries.items[i];
    }
    return NULL;
}

/* Looks in `Menu/fr-CA`, and then in `Menu/fr`. */
static const char *find_in_language(keel_pass *pass, const keel_kind *kind, keel_written bundle,
                                    const char *key) {
    const char *language = pass->configs->language;
    KEEL_PUSH(pass->needs, KEEL_LANGUAGE_NEED);
    for (size_t length = language ? strlen(language) : 0; length > 0;) {
        const char *name =
            keel_arena_format(&pass->scratch, "%s/%.*s", bundle.node->text, (int)length, language);
        KEEL_PUSH(pass->needs, keel_need(name));
        keel_definition *definition = keel_find_definition(kind, name, bundle.env);
        const char *text = find_text(table_of(pass, definition, bundle.node->where), key);
        if (text) return text;
        while (--length > 0 && !strchr("-_", language[length])) continue;
    }
    return NULL;
}

const keel_yaml_node *keel_translate(keel_instance *instance, keel_written bundle,
                                     const keel_yaml_node *key) {
    keel_pass *pass = instance->pass;
    keel_kind *kind = keel_kind_named(pass->configs, "texts");
    const keel_texts *table =
        table_of(pass, keel_follow(pass, kind, bundle).definition, bundle.node->where);
    if (!table || !key) return NULL;
    keel_guess guess = {.word = keel_literal_text(key)};
    const char *plain = find_text(table, guess.word);
    if (!plain) {
        for (size_t i = 0; i < table->entries.count && keel_diag_wants_guess(pass->diag); i++) {
            keel_guess_offer(&guess, table->entries.keys[i]);
        }
        KEEL_REFUSE(pass, key->where, "the texts \"%s\" have no \"%s\"%s", bundle.node->text,
                    guess.word, keel_guess_hint(&guess));
        return NULL;
    }
    const char *text = find_in_language(pass, kind, bundle, guess.word);
    keel_yaml_node *node = KEEL_SCRATCH(pass, keel_yaml_node);
    *node = keel_made_scalar(&pass->scratch, text ? text : plain, key);
    return node;
}
