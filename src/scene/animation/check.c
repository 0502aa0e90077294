/* Reports the clips, bones and morph targets that are asked of a model which lacks them. */
#include "asset/rig/names.h"
#include "base/diag.h"
#include "scene/animation/puppet.h"

/* Settings may be NULL anywhere here: C and the command line have none. */
static const keel_setting *field_in(const keel_setting *group, const char *key) {
    const keel_setting *found = keel_setting_find(keel_setting_fields(group), key);
    return found ? found : group;
}

static const keel_setting *item_in(const keel_setting *list, size_t index) {
    return list && index < list->count ? &list->items[index] : list;
}

static keel_location where_of(const keel_setting *setting) {
    return setting ? setting->where : KEEL_NOWHERE;
}

static void require(const keel_look *look, keel_named sort, const char *name,
                    const keel_setting *setting) {
    keel_world *world = look->world;
    if (!keel_is_given(name) ||
        keel_model_require(look->model, sort, name, where_of(setting), world->diag))
        return;
    const keel_config *named =
        sort == KEEL_NAMED_CLIP
            ? keel_configs_get(world->catalog->configs, "animation", name, NULL, 0, NULL)
            : NULL;
    if (named)
        keel_report(world->diag, KEEL_NOTE, where_of(setting),
                    "a bare name is a clip; for the config, write \"animation: {use: %s}\"", name);
    keel_release(named);
}

static void check_layer(const keel_look *look, const keel_animation_layer *layer,
                        const keel_setting *setting) {
    require(look, KEEL_NAMED_CLIP, layer->clip, field_in(setting, "clip"));
    require(look, KEEL_NAMED_BONE, layer->mask, field_in(setting, "mask"));
    for (size_t i = 0; i < layer->sequence.count; i++) {
        require(look, KEEL_NAMED_CLIP, layer->sequence.items[i].clip,
                field_in(item_in(field_in(setting, "sequence"), i), "clip"));
    }
}

static void check_animation(const keel_look *look, const keel_animation *animation,
                            const keel_setting *setting) {
    const keel_setting *layers = field_in(setting, "layers");
    check_layer(look, &animation->base, setting);
    for (size_t i = 0; i < animation->layers.count; i++)
        check_layer(look, &animation->layers.items[i], item_in(layers, i));
    if (animation->layers.count >= KEEL_MOST_LAYERS) {
        keel_report(look->world->diag, KEEL_ERROR, where_of(item_in(layers, KEEL_MOST_LAYERS - 1)),
                    "an animation has at most %d \"layers\"", KEEL_MOST_LAYERS - 1);
    }
    for (size_t i = 0; i < animation->morphs.count; i++) {
        const char *name = animation->morphs.keys[i];
        require(look, KEEL_NAMED_MORPH, name, field_in(field_in(setting, "morphs"), name));
    }
}

/* NULL unless the blueprint's model is loaded, and is the one that its nodes will have. */
static const keel_look *sure_look(const keel_blueprint *blueprint) {
    const keel_config *config = blueprint->config;
    return config && !config->pick_count && !config->partial ? blueprint->outfit->look : NULL;
}

void keel_animator_check_blueprint(keel_world *world, const keel_blueprint *blueprint) {
    const keel_look *look = sure_look(blueprint);
    if (!look || world->purpose == KEEL_TO_RUN) return;
    const keel_blueprint_part *part = keel_part_of_kind(blueprint, KEEL_ANIMATIONS);
    if (part) check_animation(look, part->data, part->settings);
    for (size_t i = 0; i < blueprint->child_count; i++) {
        const keel_config *child = blueprint->children[i].config;
        const keel_setting *bone = child ? keel_setting_find(&child->settings, "bone") : NULL;
        const keel_setting *name = bone ? keel_setting_find(bone, "name") : NULL;
        if (name && name->value.type == KEEL_STRING)
            require(look, KEEL_NAMED_BONE, name->value.text, name);
    }
}

/* A model that does not load has been reported already. */
static bool has_no_model(const keel_blueprint *blueprint) {
    const keel_config *config = blueprint->config;
    return !blueprint->outfit->look && !keel_part_of_kind(blueprint, KEEL_MODELS) &&
           !(config && (config->partial || !keel_is_node_config(config)));
}

void keel_check_performer(keel_world *world, uint32_t node) {
    const keel_component *component = keel_component_on(world, node, KEEL_ANIMATIONS);
    const keel_blueprint *blueprint = keel_node_at(world, node)->blueprint;
    if (!component) return;
    if (sure_look(blueprint)) {
        check_animation(sure_look(blueprint), keel_component_data(component),
                        component->part->settings);
    } else if (has_no_model(blueprint)) {
        keel_report(world->diag, KEEL_ERROR, where_of(component->part->settings),
                    "\"animation\" plays the clips of its own node's model, and this has no model");
    }
}

void keel_check_attachment(keel_world *world, uint32_t node) {
    const keel_component *component = keel_component_on(world, node, KEEL_ATTACHMENTS);
    const keel_attachment *attachment = component ? keel_component_data(component) : NULL;
    if (!attachment || !keel_is_given(attachment->name)) return;
    const keel_setting *setting = field_in(component->part->settings, "name");
    uint32_t parent = keel_record_at(world->tree, node)->parent;
    const keel_blueprint *above =
        keel_is_node_at(world, parent) ? keel_node_at(world, parent)->blueprint : NULL;
    if (above && sure_look(above)) {
        require(sure_look(above), KEEL_NAMED_BONE, attachment->name, setting);
    } else if (!above || has_no_model(above)) {
        keel_report(world->diag, KEEL_ERROR, where_of(setting),
                    "\"bone\" names a bone of the parent's model, and the parent has no model");
    }
}

void keel_animator_check_nodes(keel_world *world) {
    keel_animator *animator = &world->animator;
    for (size_t i = 0; i < animator->unchecked.count; i++) {
        keel_node node = animator->unchecked.items[i];
        if (!keel_scope_exists(world->tree, node)) continue;
        keel_check_performer(world, node.slot);
        keel_check_attachment(world, node.slot);
    }
    animator->unchecked.count = 0;
}
