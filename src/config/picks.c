/* Expressions that pick a config, a file or a choice, and resolving again once they are known. */
#include "config/resolver.h"

#include "expr/program.h"

static void add_pick(keel_instance *instance, keel_open_pick open) {
    keel_pass *pass = instance->pass;
    for (size_t i = instance->first_pick; i < pass->picks.count; i++) {
        if (pass->picks.items[i].id == open.id) return;
    }
    if (pass->picks.count - instance->first_pick < KEEL_MOST_PICKS) {
        KEEL_PUSH(pass->picks, open);
        return;
    }
    KEEL_REFUSE(pass, instance->request->where,
                "a config has at most %d expressions that pick a file, config or choice",
                KEEL_MOST_PICKS);
}

static const char *find_answer(const keel_request *request, uint64_t id) {
    for (size_t i = 0; i < request->answer_count; i++) {
        if (request->answers[i].id == id) return request->answers[i].text;
    }
    return NULL;
}

static const char *text_of(keel_arena *arena, keel_value value) {
    keel_text text = {0};
    keel_value_write(&text, value);
    const char *kept = keel_arena_text(arena, keel_text_get(&text));
    keel_text_free(&text);
    return kept;
}

static keel_written decide(keel_instance *instance, keel_written name, keel_field field) {
    if (!keel_is_expression(name.node)) return name;
    keel_pass *pass = instance->pass;
    keel_operand operand;
    if (!keel_read_term(instance, &field, name, &operand)) return (keel_written){0};

    /* One expression that reads the same things has one answer, however often it is reached. */
    uint64_t id = keel_hash_mix((uintptr_t)operand.term.expr, operand.meaning);
    const char *text = find_answer(instance->request, id);
    if (!text) {
        add_pick(instance, (keel_open_pick){.pick.term = operand.term, .id = id});
        if (operand.value.type == KEEL_NONE) return (keel_written){0};
        /* The reference is then the argument, which is what a rename must change. */
        if (pass->recorder && operand.origin.node) return operand.origin;
        text = text_of(&pass->scratch, operand.value);
    }
    keel_yaml_node *picked = KEEL_SCRATCH(pass, keel_yaml_node);
    *picked = keel_made_scalar(&pass->scratch, text, name.node);
    return (keel_written){picked, name.env};
}

keel_written keel_decide(keel_instance *instance, keel_written name, const char *what) {
    return decide(instance, name, keel_value_field(what, KEEL_STRING));
}

keel_written keel_decide_option(keel_instance *instance, keel_written name, const char *what) {
    return decide(instance, name, keel_value_field(what, KEEL_NONE));
}

void keel_lift_picks(keel_instance *instance, const keel_resolved *inner) {
    for (size_t i = 0; i < inner->config.pick_count; i++) {
        keel_pick pick = inner->config.picks[i];
        const keel_config **through =
            keel_arena_alloc(&instance->pass->scratch, pick.depth + 1, sizeof *through);
        through[0] = &inner->config;
        memcpy(through + 1, pick.through, pick.depth * sizeof *through);
        add_pick(instance,
                 (keel_open_pick){{pick.term, pick.depth + 1, through}, inner->pick_ids[i]});
    }
}

#define COPY(arena, from, count) keel_arena_copy((arena), (from), (count) * sizeof *(from))

/* Keeps only what an expression asks of a parameter, since the rest dies with the pass. */
static keel_frame *copy_frame(keel_arena *arena, const keel_frame *frame) {
    keel_frame *copy = COPY(arena, frame, 1);
    copy->parameters = keel_arena_alloc(arena, frame->count, sizeof *copy->parameters);
    for (size_t i = 0; i < frame->count; i++) {
        const keel_parameter *from = &frame->parameters[i];
        keel_yaml_node key = {.text = keel_arena_text(arena, from->key->text)};
        keel_operand value = {from->value.value, from->value.type, .meaning = from->value.meaning};
        if (value.value.type == KEEL_STRING) {
            value.value.text = keel_arena_text(arena, value.value.text);
        }
        copy->parameters[i] = (keel_parameter){
            .form = from->form, .key = COPY(arena, &key, 1), .value = value, .read = true};
    }
    return copy;
}

static const keel_env *copy_env(keel_arena *arena, const keel_env *env, bool varies) {
    if (!env) return NULL;
    keel_env *copy = COPY(arena, env, 1);
    copy->outer = varies ? copy_env(arena, env->outer, true) : NULL;
    if (!varies) copy->end = copy->first;
    copy->frame = copy->first < copy->end ? copy_frame(arena, env->frame) : NULL;
    return copy;
}

static keel_written copy_written(keel_arena *arena, keel_written written) {
    if (!written.node) return (keel_written){0};
    written.env = copy_env(arena, written.env, keel_may_vary(written));
    if (written.node->made && written.node->form == KEEL_YAML_SCALAR) {
        keel_yaml_node *node = COPY(arena, written.node, 1);
        node->text = keel_arena_text(arena, node->text);
        written.node = node;
    }
    return written;
}

static const keel_layer *copy_layers(keel_arena *arena, const keel_layer *layer) {
    keel_layer *first = NULL, **link = &first;
    for (; layer; layer = layer->next) {
        keel_step *steps = COPY(arena, layer->path.steps, layer->path.count);
        for (size_t i = 0; i < layer->path.count; i++) {
            steps[i].key = keel_arena_text(arena, steps[i].key);
        }
        keel_layer copy = {.value = copy_written(arena, layer->value),
                           .path = {steps, layer->path.count},
                           .path_at = copy_written(arena, layer->path_at)};
        *link = COPY(arena, &copy, 1);
        link = &(*link)->next;
    }
    return first;
}

const keel_request *keel_copy_request(keel_arena *arena, const keel_request *request) {
    keel_request *copy = COPY(arena, request, 1);
    keel_answer *answers = COPY(arena, request->answers, request->answer_count);
    for (size_t i = 0; i < request->answer_count; i++) {
        answers[i].text = keel_arena_text(arena, answers[i].text);
    }
    copy->answers = answers;
    copy->layers = copy_layers(arena, request->layers);
    return copy;
}

static void remember_picks(keel_resolved *picked, const keel_config *open,
                           const char *const *answers) {
    if (picked->config.made_picks || &picked->config == open) return;
    size_t before = open->made_pick_count, count = before + open->pick_count;
    keel_made_pick *made = keel_arena_alloc(&picked->arena, count, sizeof *made);
    for (size_t i = 0; i < count; i++) {
        keel_made_pick pick =
            i < before ? open->made_picks[i]
                       : (keel_made_pick){keel_expr_text(open->picks[i - before].term.expr),
                                          answers[i - before] ? answers[i - before] : ""};
        made[i] = (keel_made_pick){keel_arena_text(&picked->arena, pick.expression),
                                   keel_arena_text(&picked->arena, pick.answer)};
    }
    picked->config.made_picks = made;
    picked->config.made_pick_count = count;
}

const keel_config *keel_configs_pick(keel_configs *configs, const keel_config *config,
                                     const char *const *answers, keel_diag *diag) {
    const keel_resolved *open = keel_resolved_of(config);
    if (!config->pick_count) return keel_retain(config);
    keel_pass pass = keel_pass_begin(configs, diag);
    pass.from_c = true;
    keel_request request = *open->recipe;
    keel_answer *all =
        keel_arena_alloc(&pass.scratch, request.answer_count + config->pick_count, sizeof *all);
    memcpy(all, request.answers, request.answer_count * sizeof *all);
    for (size_t i = 0; i < config->pick_count; i++) {
        all[request.answer_count++] =
            (keel_answer){open->pick_ids[i], answers[i] ? answers[i] : ""};
    }
    request.answers = all;
    keel_resolved *picked = keel_resolve(&pass, &request);
    if (!keel_pass_end(&pass)) {
        keel_release(picked);
        return NULL;
    }
    remember_picks(picked, config, answers);
    return &picked->config;
}
