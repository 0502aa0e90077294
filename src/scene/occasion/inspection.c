#include "scene/occasion/inspection.h"

#include "base/diag.h"
#include "base/guess_keys.h"

static void inspect_part(keel_world *world, keel_node node, int kind, keel_inspection inspection) {
    const keel_component_kind *described = &world->catalog->components.items[kind];
    if (!described->inspect || !inspection.data || inspection.config->partial) return;
    described->inspect(&(keel_occasion){world, node, .inspection = &inspection}, inspection.data);
}

void keel_inspect_nodes(keel_world *world) {
    for (size_t kind = 0; kind < world->pools.count; kind++) {
        const keel_pool *pool = &world->pools.items[kind];
        for (size_t i = 0; world->catalog->components.items[kind].inspect && i < pool->live.count;
             i++) {
            const keel_component *at = pool->live.items[i];
            if (keel_record_at(world->tree, at->node.slot)->copy > 1) continue;
            const keel_config *config = keel_node_at(world, at->node.slot)->blueprint->config;
            inspect_part(world, at->node, at->kind,
                         (keel_inspection){config, at->part->settings, at->part->data, NULL});
        }
    }
}

void keel_inspect_config(keel_world *world, const keel_config *config,
                         const keel_declared *declared) {
    if (!keel_is_node_config(config)) return;
    const keel_actor *actor = config->data;
    for (size_t i = 0; i < config->settings.count; i++) {
        const keel_setting *key = &config->settings.items[i];
        if (key->field->offset < offsetof(keel_actor, claimed)) continue;
        const void *data = *(const void *const *)((const char *)actor + key->field->offset);
        inspect_part(world, (keel_node){0}, keel_catalog_find(world->catalog, key->field->type()),
                     (keel_inspection){config, key, data, declared});
    }
    const keel_setting *listed = keel_setting_find(&config->settings, "components");
    for (size_t i = 0; listed && i < listed->count; i++) {
        keel_variant component = actor->components.items[i];
        int kind = keel_catalog_find(world->catalog, component.type);
        if (kind < 0) continue;
        inspect_part(world, (keel_node){0}, kind,
                     (keel_inspection){config, &listed->items[i], component.data, declared});
    }
}

const keel_setting *keel_inspected_parameter(const keel_occasion *occasion, const char *name) {
    const keel_config *config = occasion->inspection->config;
    for (size_t i = 0; i < config->parameter_count; i++) {
        if (keel_same(config->parameters[i].key, name)) return &config->parameters[i];
    }
    return NULL;
}

static bool is_declared(const keel_map *names, keel_guess *guess, const keel_diag *diag) {
    if (keel_map_get_text(names, guess->word)) return true;
    keel_guess_keys(guess, names, diag);
    return false;
}

/* An action is known by its symbols, of which the one named for it is the first of three. */
static bool is_input_action(const keel_catalog *catalog, keel_guess *guess) {
    for (size_t i = 0; i < catalog->input_count && catalog->inputs[i].value.type == KEEL_BOOL;
         i += 3) {
        if (keel_same(catalog->inputs[i].name, guess->word)) return true;
        keel_guess_offer(guess, catalog->inputs[i].name);
    }
    return false;
}

/* A config that is there but has mistakes of its own has had its messages. */
static bool require_config(keel_world *world, const char *kind, const char *name,
                           keel_location where) {
    keel_diag said = {0};
    const keel_config *config =
        keel_configs_get(world->catalog->configs, kind, name, NULL, 0, &said);
    bool found = config != NULL;
    if (!found && said.count && !said.messages[0].file)
        keel_report(world->diag, KEEL_ERROR, where, "%s", said.messages[0].text);
    keel_diag_clear(&said);
    keel_release(config);
    return found;
}

bool keel_occasion_require(const keel_occasion *occasion, const char *what, const char *name,
                           keel_location where) {
    if (!KEEL_GIVEN(occasion->world->diag, what, "kind of thing")) return false;
    const keel_declared *declared = occasion->inspection ? occasion->inspection->declared : NULL;
    if (!declared || !name) return true;
    keel_world *world = occasion->world;
    keel_guess guess = {.word = name};
    if (keel_same(what, "input action")) {
        return is_input_action(world->catalog, &guess) ||
               KEEL_FAIL(world->diag, where, "the input of keel.yaml has no action \"%s\"%s", name,
                         keel_guess_hint(&guess));
    }
    if (keel_same(what, "tag")) {
        return is_declared(declared->tags, &guess, world->diag) ||
               KEEL_FAIL(world->diag, where, "no actor in the project has the tag \"%s\"%s", name,
                         keel_guess_hint(&guess));
    }
    if (!keel_same(what, "symbol")) return require_config(world, what, name, where);
    return is_declared(declared->symbols, &guess, world->diag) ||
           KEEL_FAIL(world->diag, where, "no symbol in the project is named \"%s\"%s", name,
                     keel_guess_hint(&guess));
}
