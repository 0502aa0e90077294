#include "cli/play/gauge.h"

bool keel_gauge_parse(keel_gauge *gauge, const char *label, const char *text, keel_diag *diag) {
    keel_source *source = keel_source_create(label, text, strlen(text));
    /* It may be pasted from a file, with its `=`. */
    uint32_t skipped = text[0] == '=' && text[1] != '=';
    gauge->expr = keel_expr_parse_at(text + skipped, (keel_location){source, 1, 1 + skipped}, diag);
    keel_release(source);
    return gauge->expr != NULL;
}

void keel_gauge_free(keel_gauge *gauge) {
    keel_release(gauge->expr);
    keel_release(gauge->program);
    keel_release(gauge->functions);
    keel_arena_free(&gauge->texts);
}

/* `value` is the name's place, after those of the earlier names. */
static void read_name(keel_world *world, const keel_expr_name *name, keel_value *value) {
    uint32_t scene = world->scene.slot;
    if (!keel_name_is_remote(name)) {
        *value = keel_tree_read(world->tree, scene,
                                (keel_read){.scope = name->scope, .name = name->name});
    } else if (name->path) {
        keel_node node = keel_remote_find(world, scene, name->path);
        bool missed = !node.slot && !name->optional;
        if (missed) keel_remote_report_path(world, scene, name, KEEL_ERROR);
        *value = missed ? (keel_value){0} : keel_node_value(node);
    } else {
        *value = keel_remote_read_once(world, scene, name, *(value - name->owner));
    }
}

static void compile(keel_gauge *gauge, keel_world *world) {
    size_t count = 0;
    const keel_expr_name *names = keel_expr_names(gauge->expr, &count);
    keel_name_type types[KEEL_MOST_READS];
    for (size_t i = 0; i < count; i++) {
        types[i] = (keel_name_type){gauge->types[i], .absent = keel_name_is_remote(&names[i])};
        if (types[i].type == KEEL_NONE)
            types[i].likely = keel_tree_likely(world->tree, world->scene.slot, names[i].name);
    }
    keel_release(gauge->program);
    keel_release(gauge->functions);
    gauge->functions = keel_retain(world->catalog->functions);
    keel_compile_desc desc = {types, gauge->want, .functions = gauge->functions};
    gauge->program = keel_expr_compile(gauge->expr, &desc, world->diag);
}

keel_value keel_gauge_read(keel_gauge *gauge, keel_world *world) {
    size_t count = 0;
    const keel_expr_name *names = keel_expr_names(gauge->expr, &count);
    keel_value values[KEEL_MOST_READS];
    bool stale = gauge->functions != world->catalog->functions;
    for (size_t i = 0; i < count; i++) {
        read_name(world, &names[i], &values[i]);
        stale |= gauge->types[i] != values[i].type;
        gauge->types[i] = (uint8_t)values[i].type;
    }
    if (stale) compile(gauge, world);
    keel_arena_reset(&gauge->texts);
    return gauge->program ? keel_program_evaluate(gauge->program, values, &gauge->texts)
                          : (keel_value){0};
}
