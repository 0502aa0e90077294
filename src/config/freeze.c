/* Turning a finished sketch into a config: its settings, its struct and its hashes. */
#include "config/resolver.h"

#include "base/order.h"
#include "expr/program.h"

typedef struct {
    keel_instance *instance;
    keel_resolved *resolved;
    keel_arena *arena;
    uint64_t hash, places;
} freezer;

static void finish_config(void *object) {
    keel_resolved *resolved = object;
    for (size_t i = 0; i < resolved->held_count; i++) keel_release(resolved->held[i]);
    keel_arena_free(&resolved->arena);
}

static void mix(freezer *f, uint64_t value) { f->hash = keel_hash_mix(f->hash, value); }

static void mix_place(freezer *f, keel_location where) {
    f->places = keel_hash_mix(f->places, (uint64_t)where.line << 32 | where.column);
}

static keel_term freeze_term(freezer *f, keel_term term) {
    size_t size = keel_term_name_count(term) * sizeof *term.hops;
    f->hash = keel_hash_bytes(keel_hash_mix(f->hash, keel_expr_hash(term.expr)), term.hops, size);
    mix_place(f, keel_expr_where(term.expr));
    return (keel_term){term.expr, keel_arena_copy(f->arena, term.hops, size)};
}

static void freeze_operand(freezer *f, const keel_operand *operand, keel_setting *setting) {
    setting->value = operand->value;
    const char *text = setting->value.type == KEEL_STRING ? setting->value.text : NULL;
    keel_pass *pass = f->instance->pass;
    if (text) {
        bool fits = !pass->overspent &&
                    keel_pass_spend(pass, strlen(text) / KEEL_YAML_BYTES_A_VALUE, setting->where);
        setting->value.text = keel_arena_text(f->arena, fits ? text : "");
    }
    f->hash = keel_value_hash(f->hash, setting->value);
    if (operand->term.expr) setting->term = freeze_term(f, operand->term);
}

static void freeze_parts(freezer *f, const keel_sketch *sketch, keel_setting *setting) {
    const keel_leaf *leaf = &sketch->leaf;
    bool unset = !leaf->whole.term.expr && leaf->whole.value.type == KEEL_NONE;
    keel_value whole = unset ? keel_field_initial(sketch->field) : leaf->whole.value;
    keel_setting *parts = keel_arena_alloc(f->arena, KEEL_COUNT(leaf->parts), sizeof *parts);
    for (size_t i = 0; i < KEEL_COUNT(leaf->parts); i++) {
        if (leaf->parts[i]) {
            freeze_operand(f, leaf->parts[i], &parts[i]);
        } else if (whole.type != KEEL_NONE) {
            parts[i].value = keel_number(whole.v[i]);
        }
    }
    setting->parts = parts;
}

static bool freeze_leaf(freezer *f, const keel_sketch *sketch, keel_setting *setting, void *at) {
    keel_operand joined = keel_leaf_join(f->instance, sketch->field, &sketch->leaf, sketch->where);
    if (joined.value.type == KEEL_NONE && !joined.term.expr && !sketch->unread) return false;
    freeze_operand(f, &joined, setting);
    bool known = setting->value.type != KEEL_NONE;
    bool wants_parts = !known || keel_is_explaining(f->instance->pass);
    if (wants_parts && joined.term.expr != sketch->leaf.whole.term.expr)
        freeze_parts(f, sketch, setting);
    keel_leaf_store(sketch->type, at, known ? setting->value : keel_field_initial(sketch->field));
    return true;
}

static bool freeze_config(freezer *f, const keel_sketch *sketch, keel_setting *setting, void *at) {
    keel_pass *pass = f->instance->pass;
    if (!sketch->layers.first) return false;
    keel_request request = keel_sketch_request(f->instance, sketch);
    keel_resolved *inner = keel_resolve(pass, &request);
    if (!inner) return false;
    keel_hold(pass, inner);
    if (inner->height >= KEEL_DEEPEST_CONFIG) {
        return KEEL_MISTAKE(pass, sketch->where, "configs hold one another more than %d deep here",
                            KEEL_DEEPEST_CONFIG);
    }
    keel_add_needs(pass, inner);
    if (!request.kind->placed) keel_lift_picks(f->instance, inner);
    f->resolved->height = KEEL_MAX(f->resolved->height, inner->height + 1);
    f->resolved->any_picks |= inner->any_picks;
    f->instance->options = keel_hash_mix(f->instance->options, inner->options);
    f->places = keel_hash_mix(f->places, inner->places);
    mix(f, inner->config.hash);
    setting->form = KEEL_SETTING_CONFIG;
    setting->config = &inner->config;
    *(const void **)at = inner->data;
    return true;
}

static bool freeze_sketch(freezer *f, const keel_sketch *sketch, keel_setting *setting, void *at);

/* A struct's fields go at their offsets from `base`, and other items `stride` apart. */
static void freeze_items(freezer *f, const keel_sketch *group, keel_setting *setting, char *base,
                         size_t stride) {
    keel_pass_spend(f->instance->pass, group->items.count, f->instance->request->where);
    keel_setting *items = keel_arena_alloc(f->arena, group->items.count, sizeof *items);
    setting->form = KEEL_SETTING_GROUP;
    setting->items = items;
    for (const keel_sketch *item = group->items.first; item; item = item->next) {
        keel_setting *own = &items[setting->count];
        bool written_key = item->key && group->form != KEEL_SKETCH_STRUCT;
        own->key = written_key ? keel_arena_text(f->arena, item->key) : item->key;
        own->field = item->field;
        own->type = item->type;
        own->where = item->where;
        if (!freeze_sketch(f, item, own, base + item->offset + stride * setting->count)) continue;
        f->hash =
            written_key ? keel_hash_text(f->hash, item->key) : keel_hash_mix(f->hash, item->offset);
        mix_place(f, item->where);
        setting->count++;
    }
    mix(f, setting->count);
}

static void freeze_struct(freezer *f, const keel_sketch *sketch, keel_setting *setting, void *at) {
    bool in_variant = sketch->field->type()->form == KEEL_FORM_VARIANT;
    void *data = at;
    if (in_variant || sketch->field->indirect)
        data = keel_arena_alloc(f->arena, 1, sketch->type->size);
    keel_type_init(sketch->type, data);
    freeze_items(f, sketch, setting, data, 0);
    if (in_variant) {
        *(keel_variant *)at = (keel_variant){sketch->type, data};
    } else if (sketch->field->indirect) {
        *(const void **)at = data;
    }
}

static void freeze_container(freezer *f, const keel_sketch *sketch, keel_setting *setting,
                             void *at) {
    size_t stride = keel_item_size(sketch->field);
    keel_items items = {.items = keel_arena_alloc(f->arena, sketch->items.count, stride)};
    freeze_items(f, sketch, setting, items.items, stride);
    items.count = setting->count;
    if (sketch->form == KEEL_SKETCH_MAP) {
        items.keys = keel_arena_alloc(f->arena, items.count, sizeof *items.keys);
        for (size_t i = 0; i < items.count; i++) items.keys[i] = setting->items[i].key;
    }
    keel_items_store(sketch->field, at, items);
}

/* Returns false, and has written nothing, if the sketch comes to no value. */
static bool freeze_sketch(freezer *f, const keel_sketch *sketch, keel_setting *setting, void *at) {
    mix(f, sketch->form);
    switch (sketch->form) {
    case KEEL_SKETCH_LEAF: return freeze_leaf(f, sketch, setting, at);
    case KEEL_SKETCH_CONFIG: return freeze_config(f, sketch, setting, at);
    case KEEL_SKETCH_STRUCT: freeze_struct(f, sketch, setting, at); return true;
    case KEEL_SKETCH_VARIANT:
        if (sketch->items.count) freeze_items(f, sketch, setting, at, 0);
        return sketch->items.count != 0;
    default: freeze_container(f, sketch, setting, at); return true;
    }
}

static void freeze_parameters(freezer *f) {
    const keel_frame *frame = &f->instance->frame;
    keel_config *config = &f->resolved->config;
    if (!frame->count) return;
    keel_pass_spend(f->instance->pass, frame->count, config->where);
    keel_setting *settings = keel_arena_alloc(f->arena, frame->count, sizeof *settings);
    config->parameters = settings;
    for (size_t n = 0; n < frame->count; n++) {
        const keel_parameter *at = &frame->parameters[n];
        config->partial |= at->form == KEEL_PARAMETER_BROKEN;
        if (at->form != KEEL_PARAMETER_VALUE) continue;
        keel_setting *setting = &settings[config->parameter_count++];
        setting->key = at->key->text;
        setting->field = keel_arena_copy(f->arena, &at->field, sizeof at->field);
        setting->type = at->field.type();
        setting->where = (at->argument.node ? at->argument.node : at->key)->where;
        f->hash = keel_hash_text(keel_hash_text(f->hash, setting->key), setting->type->name);
        f->hash =
            keel_hash_bytes(f->hash, (double[]){at->field.min, at->field.max}, 2 * sizeof(double));
        freeze_operand(f, &at->value, setting);
        mix_place(f, setting->where);
    }
}

static void freeze_picks(freezer *f) {
    keel_pass *pass = f->instance->pass;
    size_t count = pass->picks.count - f->instance->first_pick;
    if (!count) return;
    keel_pick *picks = keel_arena_alloc(f->arena, count, sizeof *picks);
    uint64_t *ids = keel_arena_alloc(f->arena, count, sizeof *ids);
    for (size_t i = 0; i < count; i++) {
        const keel_open_pick *open = &pass->picks.items[f->instance->first_pick + i];
        picks[i].term = freeze_term(f, open->pick.term);
        picks[i].depth = open->pick.depth;
        picks[i].through = keel_arena_copy(f->arena, open->pick.through,
                                           open->pick.depth * sizeof *open->pick.through);
        ids[i] = open->id;
    }
    pass->picks.count = f->instance->first_pick;
    f->resolved->config.picks = picks;
    f->resolved->config.pick_count = count;
    f->resolved->pick_ids = ids;
    f->resolved->any_picks = true;
    f->resolved->recipe = keel_copy_request(f->arena, f->instance->request);
}

keel_resolved *keel_freeze(keel_instance *instance) {
    const keel_request *request = instance->request;
    const keel_type *type = request->kind->desc.type;
    keel_resolved *resolved = keel_counted_create(sizeof *resolved + type->size, finish_config);
    keel_config *config = &resolved->config;
    freezer f = {instance, resolved, &resolved->arena, keel_hash_text(0, request->kind->desc.name),
                 0};
    keel_hold(instance->pass, keel_retain(request->kind));
    config->kind = &request->kind->desc;
    config->data = resolved->data;
    config->where = config->settings.where = request->where;
    config->settings.type = type;
    keel_type_init(type, resolved->data);
    freeze_items(&f, &instance->root, &config->settings, (char *)resolved->data, 0);
    freeze_parameters(&f);
    freeze_picks(&f);
    config->name = keel_arena_text(f.arena, request->name ? request->name : instance->name);
    if (keel_is_explaining(instance->pass)) config->lineage = keel_trace_lineage(instance, f.arena);
    mix_place(&f, config->where);
    config->hash = f.hash;
    resolved->places = keel_hash_text(f.places, config->name);
    return resolved;
}

static size_t sort_distinct(uint64_t *values, size_t count) {
    if (count > 1) qsort(values, count, sizeof *values, keel_by_uint64);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (!kept || values[kept - 1] != values[i]) values[kept++] = values[i];
    }
    return kept;
}

void keel_seal(keel_instance *instance, keel_resolved *resolved) {
    keel_pass *pass = instance->pass;
    uint64_t *needs = KEEL_RESERVE(pass->needs, 1) + instance->first_need;
    size_t need_count = sort_distinct(needs, pass->needs.count - instance->first_need);
    resolved->needs = keel_arena_copy(&resolved->arena, needs, need_count * sizeof *needs);
    resolved->need_count = (uint32_t)need_count;
    resolved->places = keel_hash_bytes(resolved->places, needs, need_count * sizeof *needs);
    pass->needs.count = instance->first_need;

    size_t held_count = pass->held.count - instance->first_held;
    resolved->held = keel_arena_copy(&resolved->arena, pass->held.items + instance->first_held,
                                     held_count * sizeof *pass->held.items);
    resolved->held_count = (uint32_t)held_count;
    pass->held.count = instance->first_held;

    keel_config *config = &resolved->config;
    config->partial |=
        instance->partial || (instance->blind && pass->errors != instance->errors_before);
    config->open_base = instance->open_base;
    config->trial_count = instance->trials.count;
    if (config->trial_count) {
        config->trials = keel_arena_copy(&resolved->arena, instance->trials.items,
                                         config->trial_count * sizeof *config->trials);
        KEEL_ARRAY_FREE(instance->trials);
    }
    resolved->options = instance->options;
    if (pass->errors != instance->errors_before) resolved->flawed_in = pass->number;
}
