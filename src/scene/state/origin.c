/* What a node was made from: its recipe or its maker, its picks, and the children that it made. */
#include "expr/program.h"
#include "scene/grow.h"
#include "scene/state/parts.h"

static void save_recipe(const keel_recipe *recipe, keel_datum *group) {
    if (recipe->maker) {
        keel_put_text(group, "child", recipe->name);
        save_recipe(recipe->maker, keel_put_group(group, "of"));
    } else {
        keel_put_text(group, "kind", recipe->kind);
        keel_put_text(group, recipe->kind, recipe->name);
        keel_put_arguments(group, recipe->arguments, recipe->argument_count);
    }
}

static keel_recipe *load_recipe(const keel_datum *saved) {
    const char *const kinds[] = {keel_get_text(saved, "kind"), "actor", "scene", "model"};
    const char *child = keel_get_text(saved, "child");
    keel_recipe *maker = child ? load_recipe(keel_get_member(saved, "of")) : NULL, *recipe = NULL;
    if (maker) {
        recipe = keel_recipe_create("actor", child, NULL, 0);
        recipe->maker = maker;
    }
    for (size_t i = 0; !recipe && i < KEEL_COUNT(kinds); i++) {
        const char *name = kinds[i] ? keel_get_text(saved, kinds[i]) : NULL;
        if (!name) continue;
        keel_arena arena = {0};
        size_t count = 0;
        const keel_argument *arguments =
            keel_get_member(saved, "with") ? keel_get_arguments(saved, &arena, &count) : NULL;
        recipe = keel_recipe_create(kinds[i], name, arguments, count);
        keel_arena_free(&arena);
    }
    return recipe;
}

keel_recipe *keel_recipe_load(const keel_datum *saved) {
    const keel_datum *recipe = keel_get_member(saved, "recipe");
    return recipe ? load_recipe(recipe) : NULL;
}

static void save_picks(const keel_config *config, keel_datum *group) {
    keel_datum *picks = config->made_pick_count ? keel_put_group(group, "picks") : NULL;
    for (size_t i = 0; i < config->made_pick_count; i++)
        keel_put_text(picks, config->made_picks[i].expression, config->made_picks[i].answer);
}

/* Two picks may be written alike, so each answer is used once. */
static const char *take_answer(const keel_datum *picks, bool *used, const keel_pick *pick) {
    const char *expression = keel_expr_text(pick->term.expr);
    KEEL_EACH_MEMBER (answer, picks) {
        if (!*used && keel_same(answer->name, expression)) {
            *used = true;
            return keel_get_text(answer, NULL);
        }
        used++;
    }
    return NULL;
}

const keel_config *keel_picks_load(keel_world *world, const keel_config *written,
                                   const keel_datum *saved) {
    const keel_config *config = keel_retain(written);
    if (!config || !config->pick_count) return config;
    const keel_datum *picks = keel_get_member(saved, "picks");
    keel_arena arena = {0};
    bool *used = keel_arena_alloc(&arena, keel_member_count(picks) + 1, sizeof *used);
    while (config->pick_count) {
        const char **answers = keel_arena_alloc(&arena, config->pick_count, sizeof *answers);
        bool known = true;
        for (size_t i = 0; known && i < config->pick_count; i++) {
            answers[i] = take_answer(picks, used, &config->picks[i]);
            known = answers[i] != NULL;
        }
        const keel_config *picked =
            known ? keel_configs_pick(world->catalog->configs, config, answers, NULL) : NULL;
        if (!picked) break;
        keel_release(config);
        config = picked;
    }
    keel_arena_free(&arena);
    return config;
}

/* A single child is `true`, and a repeated one {copies, by}, with any expression that gave that. */
static void save_children(const keel_blueprint *blueprint, const uint32_t *copies,
                          keel_datum *group) {
    keel_datum *made = blueprint->child_count ? keel_put_group(group, "made") : NULL;
    for (size_t i = 0; i < blueprint->child_count; i++) {
        const keel_setting *child = &blueprint->children[i];
        const keel_setting *repeat = child->config ? keel_repeat_of(child) : NULL;
        if (repeat) {
            keel_datum *repeated = keel_put_group(made, child->key);
            keel_put_unsigned(repeated, "copies", copies ? copies[i] : 0);
            if (keel_setting_varies(repeat))
                keel_put_text(repeated, "by", keel_expr_text(repeat->term.expr));
        } else if (child->config) {
            keel_put_bool(made, child->key, true);
        }
    }
}

uint32_t keel_copies_had(const keel_setting *child, const keel_datum *made) {
    if (!keel_repeat_of(child)) return keel_get_bool(made, NULL);
    return (uint32_t)KEEL_MIN(keel_get_unsigned(made, "copies"), KEEL_MOST_NODES);
}

bool keel_copies_wanted(const keel_setting *child, const keel_datum *made, uint32_t *copies) {
    const keel_setting *repeat = keel_repeat_of(child);
    if (!repeat || !keel_setting_varies(repeat)) {
        *copies = repeat ? (uint32_t)repeat->value.number : 1;
        return true;
    }
    *copies = keel_copies_had(child, made);
    return keel_same(keel_get_text(made, "by"), keel_expr_text(repeat->term.expr));
}

/* A child outlives its maker if it was moved away. Its recipe may then be missing, or stop short
 * at a pick. */
static bool is_stranded(keel_world *world, const keel_node_data *data) {
    if (keel_scope_exists(world->tree, data->maker)) return false;
    if (!data->recipe || !data->recipe->maker) return !data->recipe;
    const keel_config *config = keel_recipe_resolve(world, data->recipe, NULL);
    keel_release(config);
    return !config;
}

void keel_origin_save(keel_world *world, keel_saver *saver, uint32_t node, keel_datum *group) {
    const keel_node_data *data = keel_node_at(world, node);
    const keel_blueprint *blueprint = data->blueprint;
    if (data->recipe) save_recipe(data->recipe, keel_put_group(group, "recipe"));
    if (data->maker.slot) keel_put_node(group, "maker", data->maker);
    if (data->born != 0) keel_put_number(group, "born", data->born);
    if (data->born_tick) keel_put_unsigned(group, "born_tick", data->born_tick);
    if (!blueprint->written) return;
    if (is_stranded(world, data)) keel_put_config(saver, group, "config", blueprint->written);
    if (blueprint->config != blueprint->written) save_picks(blueprint->config, group);
    save_children(blueprint, keel_copies_of(world, node), group);
}
