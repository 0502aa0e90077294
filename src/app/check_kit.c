/* These are warnings, as C may supply what the files lack. */
#include "app/check_kit.h"

#include "base/diag.h"
#include "base/guess_keys.h"
#include "base/text.h"

static const char *const solid_keys[] = {"body", "character", "area"};

typedef struct {
    keel_map names;
    bool is_open; /* An expression gives a layer, so there may be any. */
} layer_set;

static const char *word_in(const keel_setting *setting) {
    return setting && setting->value.type == KEEL_STRING ? setting->value.text : NULL;
}

static void warn_unless_among(const keel_map *names, const char *word, keel_location where,
                              const char *complaint, keel_diag *diag) {
    if (keel_map_get_text(names, word)) return;
    keel_guess guess = {.word = word};
    keel_guess_keys(&guess, names, diag);
    keel_report(diag, KEEL_WARNING, where, "%s \"%s\"%s", complaint, word, keel_guess_hint(&guess));
}

static void add_layer(layer_set *layers, const char *name) {
    layers->is_open |= !name;
    if (name) keel_map_put_text(&layers->names, name)->value = layers;
}

/* As in `set: {body.layer: ghost}`. */
static void add_written_layers(layer_set *layers, const keel_setting *setting) {
    const char *last_step = setting->key ? strrchr(setting->key, '.') : NULL;
    if (keel_same(last_step, ".layer")) add_layer(layers, word_in(setting));
    for (size_t i = 0; i < setting->count; i++) add_written_layers(layers, &setting->items[i]);
}

static const keel_setting *solid_field(const keel_config *config, size_t key, const char *field) {
    return keel_setting_find(keel_setting_find(&config->settings, solid_keys[key]), field);
}

static void add_layers(layer_set *layers, const keel_config *config) {
    add_written_layers(layers, &config->settings);
    for (size_t key = 0; key < KEEL_COUNT(solid_keys); key++) {
        const keel_setting *layer = solid_field(config, key, "layer");
        if (layer) add_layer(layers, word_in(layer));
    }
}

static void check_ignores(const layer_set *layers, const keel_config *config, keel_diag *diag) {
    for (size_t key = 0; key < KEEL_COUNT(solid_keys); key++) {
        const keel_setting *ignores = solid_field(config, key, "ignores");
        for (size_t i = 0; ignores && i < ignores->count; i++) {
            const keel_setting *item = &ignores->items[i];
            if (word_in(item))
                warn_unless_among(&layers->names, word_in(item), item->where,
                                  "nothing in the project has the layer", diag);
        }
    }
}

/* The two usual groups need no symbol, as a game may have no volume settings yet. */
static void check_group(const keel_map *symbols, const keel_config *config, keel_diag *diag) {
    if (!keel_same(config->kind->name, "sound")) return;
    const keel_setting *setting = keel_setting_find(&config->settings, "group");
    const char *group = word_in(setting);
    if (!group || keel_same(group, "effects") || keel_same(group, "music")) return;
    keel_text symbol = {0};
    keel_text_format(&symbol, "%s_volume", group);
    warn_unless_among(symbols, keel_text_get(&symbol), setting->where,
                      "this group does nothing, as no symbol in the project is named", diag);
    keel_text_free(&symbol);
}

void keel_check_kit_words(const keel_config *const *configs, size_t count, const keel_map *symbols,
                          keel_diag *diag) {
    layer_set layers = {0};
    add_layer(&layers, "default");
    for (size_t i = 0; i < count; i++) add_layers(&layers, configs[i]);
    for (size_t i = 0; i < count; i++) {
        if (!layers.is_open) check_ignores(&layers, configs[i], diag);
        check_group(symbols, configs[i], diag);
    }
    keel_map_free(&layers.names);
}
