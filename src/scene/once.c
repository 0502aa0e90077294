/* The expressions that are evaluated once, as a node is made: `repeat`, and those that pick. */
#include "expr/program.h"
#include "reflect/path.h"
#include "reflect/value.h"
#include "scene/grow.h"

/* Parameters whose defaults read each other are followed this far. */
enum { DEEPEST_PARAMETER = 64 };

typedef struct {
    keel_world *world;
    uint32_t scope;
    const keel_config *unborn; /* If set, the term is this child's, and `scope` is its parent. */
    keel_diag *diag;
    keel_arena arena;
    int depth;
} context;

static bool evaluate(context *c, keel_term term, const keel_nesting *nesting,
                     keel_compile_desc desc, keel_value *result);

static keel_value unborn_parameter(context *c, const char *name, const keel_nesting *nesting) {
    keel_value value = {0};
    for (size_t i = 0; i < c->unborn->parameter_count && c->depth < DEEPEST_PARAMETER; i++) {
        const keel_setting *parameter = &c->unborn->parameters[i];
        if (!keel_same(parameter->key, name)) continue;
        if (!keel_setting_varies(parameter)) return parameter->value;
        c->depth++;
        evaluate(c, parameter->term, nesting, (keel_compile_desc){.what = name}, &value);
        c->depth--;
    }
    return value;
}

/* A reload evaluates these expressions again, and must not find that the clock has moved. */
static keel_value as_at_birth(const context *c, keel_read read, keel_value now) {
    const keel_node_data *node = keel_node_at(c->world, c->scope);
    read.name = keel_interned(c->world->tree, read.name);
    keel_link link = keel_tree_look_up(c->world->tree, c->scope, &read);
    if (!link.row.chunk || !keel_chunk_layout(link.row.chunk)->slots[link.slot].unlisted)
        return now;
    if (keel_same(read.name, "time")) return keel_number(node->born);
    if (keel_same(read.name, "tick")) return keel_number((double)node->born_tick);
    if (!keel_same(read.name, "age")) return now;
    return keel_number(read.scope ? now.number - (c->world->clock.time - node->born) : 0);
}

static keel_value read_name(context *c, keel_read read, const keel_nesting *nesting) {
    if (c->unborn && read.role == KEEL_ROLE_PARAMETER) {
        if (read.hops == 0) return unborn_parameter(c, read.name, nesting);
        read.hops--;
    }
    keel_value value = keel_tree_read(c->world->tree, c->scope, read);
    return value.type == KEEL_NUMBER ? as_at_birth(c, read, value) : value;
}

/* A name that is there but has no value has a mistake of its own, which has been reported. */
static bool is_broken(const context *c, keel_read read) {
    read.name = keel_interned(c->world->tree, read.name);
    return read.name && keel_tree_look_up(c->world->tree, c->scope, &read).row.chunk;
}

/* `values` is where the value of `name` goes, after those of the earlier names. */
static keel_value read_remote(context *c, keel_expr_name name, const keel_value *values) {
    /* The paths in a child's parameters start at the child. */
    if (c->depth && name.path && keel_starts_with(name.path, "..")) name.path++;
    return keel_remote_read_once(c->world, c->scope, &name,
                                 name.member ? *(values - name.owner) : (keel_value){0});
}

static bool evaluate(context *c, keel_term term, const keel_nesting *nesting,
                     keel_compile_desc desc, keel_value *result) {
    size_t count = 0;
    const keel_expr_name *written = keel_expr_names(term.expr, &count);
    keel_value values[KEEL_MOST_READS];
    keel_name_type names[KEEL_MOST_READS];
    for (size_t i = 0; i < count; i++) {
        keel_read read = keel_term_read(term, i, nesting, &c->arena);
        bool remote = keel_name_is_remote(&written[i]);
        values[i] = remote ? read_remote(c, written[i], &values[i]) : read_name(c, read, nesting);
        names[i] = (keel_name_type){.type = values[i].type, .absent = remote};
        if (values[i].type != KEEL_NONE) continue;
        if (!remote && is_broken(c, read)) return false;
        names[i].likely = keel_tree_likely(c->world->tree, c->scope, read.name);
    }
    desc.names = names;
    desc.functions = c->world->catalog->functions;
    return keel_expr_evaluate(term.expr, &desc, values, &c->arena, result, c->diag);
}

uint32_t keel_evaluate_repeat(keel_world *world, uint32_t parent, const keel_setting *child) {
    const keel_setting *repeat = keel_repeat_of(child);
    keel_value value = repeat->value;
    if (!keel_setting_varies(repeat)) return (uint32_t)value.number;
    keel_remotes_link_early(world);
    context c = {.world = world, .scope = parent, .unborn = child->config, .diag = world->diag};
    keel_compile_desc desc = {.want = KEEL_NUMBER, .what = "repeat"};
    bool good =
        evaluate(&c, repeat->term, &(keel_nesting){.path = ""}, desc, &value) &&
        keel_field_admit(repeat->field, &value, keel_expr_where(repeat->term.expr), world->diag);
    keel_arena_free(&c.arena);
    return good ? (uint32_t)value.number : 0;
}

/* Appends the path from `group` to the setting that holds `config`. */
static bool find_config(const keel_setting *group, const keel_config *config, keel_text *path) {
    size_t size = path->size;
    for (size_t i = 0; i < group->count; i++) {
        const keel_setting *item = &group->items[i];
        keel_path_add(path, (keel_step){item->key, i});
        if (item->config == config ||
            (item->form == KEEL_SETTING_GROUP && find_config(item, config, path)))
            return true;
        keel_text_cut(path, size);
    }
    return false;
}

static const keel_nesting *nesting_of(const keel_config *config, const keel_pick *pick,
                                      keel_arena *arena) {
    keel_nesting *levels = keel_arena_alloc(arena, pick->depth + 1, sizeof *levels);
    keel_text path = {0};
    levels[0].path = "";
    for (unsigned i = 0; i < pick->depth; i++) {
        find_config(&config->settings, pick->through[i], &path);
        config = pick->through[i];
        levels[i + 1] = (keel_nesting){&levels[i], keel_arena_text(arena, keel_text_get(&path))};
    }
    keel_text_free(&path);
    return &levels[pick->depth];
}

const keel_config *keel_evaluate_picks(keel_world *world, uint32_t node, const keel_config *config,
                                       keel_diag *diag) {
    context c = {.world = world, .scope = node, .diag = diag};
    keel_remotes_link_early(world);
    const char **answers = keel_arena_alloc(&c.arena, config->pick_count, sizeof *answers);
    bool good = true;
    for (size_t i = 0; i < config->pick_count; i++) {
        const keel_pick *pick = &config->picks[i];
        keel_value answer = {0};
        good &= evaluate(&c, pick->term, nesting_of(config, pick, &c.arena), (keel_compile_desc){0},
                         &answer);
        keel_text text = {0};
        if (answer.type != KEEL_NONE) keel_value_write(&text, answer);
        answers[i] = keel_arena_text(&c.arena, keel_text_get(&text));
        keel_text_free(&text);
    }
    const keel_config *picked =
        good ? keel_configs_pick(world->catalog->configs, config, answers, diag) : NULL;
    keel_arena_free(&c.arena);
    return picked;
}

bool keel_picks_read_alike(const keel_blueprint *open, const keel_blueprint *made) {
    keel_arena arena = {0};
    bool alike = true;
    for (size_t i = 0; i < open->config->pick_count; i++) {
        const keel_pick *pick = &open->config->picks[i];
        const keel_nesting *nesting = nesting_of(open->config, pick, &arena);
        size_t count = 0;
        keel_expr_names(pick->term.expr, &count);
        for (size_t n = 0; n < count; n++)
            alike &= keel_sheets_read_alike(&open->sheet, &made->sheet,
                                            keel_term_read(pick->term, n, nesting, &arena));
    }
    keel_arena_free(&arena);
    return alike;
}
