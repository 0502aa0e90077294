/* The form routes: each finds its subject and its spot, and an edit ends as one undo step. */
#include "editor/form/routes.h"

#include "editor/drafts/drafts.h"

static bool read_path(keel_form_job *job, keel_path *path) {
    const char *text = "";
    return keel_in_text(job->exchange, "path", KEEL_OPTIONAL, &text) &&
           keel_path_parse(text, job->arena, path, KEEL_NOWHERE, &job->exchange->diag) &&
           (path->count < KEEL_YAML_DEEPEST ||
            KEEL_FORM_FAIL(job, "a path has fewer than %d steps", KEEL_YAML_DEEPEST));
}

/* Only the last step may name a key that its map lacks, so that a slip makes no new child. */
static const keel_spot *find_spot(keel_form_job *job, keel_path path) {
    const keel_spot *spot =
        keel_spot_follow(job, keel_spot_root(job, job->config), path, &job->exchange->diag);
    if (spot && spot->form == KEEL_SPOT_WITH)
        return KEEL_FORM_REFUSE(job, "a path through \"with\" ends at the name of a parameter");
    for (const keel_spot *at = spot ? spot->parent : NULL; at; at = at->parent) {
        if (at->unset && keel_spot_is_in(at, KEEL_SPOT_MAP))
            return KEEL_FORM_REFUSE(job, "there is no \"%s\" here", keel_spot_path_text(job, at));
    }
    return spot;
}

static json_t *look(keel_exchange *exchange,
                    json_t *(*answer)(keel_form_job *, const keel_spot *)) {
    keel_form_job job;
    keel_path path;
    const keel_spot *spot =
        keel_form_begin(&job, exchange) && read_path(&job, &path) ? find_spot(&job, path) : NULL;
    json_t *out = spot ? answer(&job, spot) : NULL;
    keel_form_end(&job);
    return out;
}

/* The config whose declaration a path such as `model.params.Texture` names, or NULL. */
static const keel_spot *declarer_of(keel_form_job *job, keel_path path) {
    if (path.count < 2 || !path.steps[path.count - 1].key) return NULL;
    path.count -= 2;
    if (!keel_same(path.steps[path.count].key, "params")) return NULL;
    const keel_spot *spot = keel_spot_follow(job, keel_spot_root(job, job->config), path, NULL);
    return spot && spot->form == KEEL_SPOT_CONFIG ? spot : NULL;
}

/* What an undo step is called after: `color`, `position.x`, `points[2]`. */
static const char *name_of(keel_form_job *job, const keel_spot *spot) {
    const char *label = keel_spot_label(job, spot);
    bool is_part = keel_spot_is_in(spot, KEEL_SPOT_LEAF) || keel_spot_is_in(spot, KEEL_SPOT_LIST);
    if (!is_part) return label;
    return keel_arena_format(job->arena, "%s%s%s", name_of(job, spot->parent),
                             spot->step.key ? "." : "", label);
}

static const char *run_edit(keel_form_job *job, keel_form_edit *edit, const char **name) {
    keel_path path;
    if (!read_path(job, &path)) return NULL;
    const char *why = keel_drafts_why_read_only(job->exchange->editor, job->file);
    if (why) return KEEL_FORM_REFUSE(job, "%s cannot be changed: %s", job->file, why);
    const keel_spot *declarer = declarer_of(job, path);
    if (declarer && edit == keel_form_rename)
        return keel_form_rename_parameter(job, declarer, path.steps[path.count - 1].key);
    if (declarer && edit == keel_form_remove) {
        *name = path.steps[path.count - 1].key;
        return keel_form_undeclare(job, declarer, *name);
    }
    const keel_spot *spot = find_spot(job, path);
    if (spot && !*name) *name = name_of(job, spot);
    return spot ? edit(job, spot) : NULL;
}

/* `naming` is the argument that the undo step is called after, if the request has it. */
static json_t *change(keel_exchange *exchange, keel_form_edit *edit, const char *verb,
                      const char *naming) {
    keel_form_job job;
    const char *merge = NULL, *path = NULL;
    const char *name = naming ? keel_json_text_at(exchange->in, naming) : NULL;
    if (keel_form_begin(&job, exchange) && keel_in_text(exchange, "merge", KEEL_OPTIONAL, &merge))
        path = run_edit(&job, edit, &name);
    bool done =
        path && keel_form_commit(&job, keel_arena_format(job.arena, "%s %s", verb, name), merge);
    keel_form_end(&job);
    return done ? json_pack("{so}", "path", keel_json_text(path)) : NULL;
}

static json_t *get(keel_exchange *x) { return look(x, keel_form_get); }
static json_t *evaluate(keel_exchange *x) { return look(x, keel_form_evaluate); }
static json_t *set(keel_exchange *x) { return change(x, keel_form_set, "Set", NULL); }
static json_t *reset(keel_exchange *x) { return change(x, keel_form_reset, "Reset", NULL); }
static json_t *add(keel_exchange *x) { return change(x, keel_form_add, "Add", "key"); }
static json_t *drop(keel_exchange *x) { return change(x, keel_form_remove, "Remove", NULL); }
static json_t *move(keel_exchange *x) { return change(x, keel_form_move, "Move", NULL); }
static json_t *rekey(keel_exchange *x) { return change(x, keel_form_rename, "Rename", NULL); }
static json_t *expose(keel_exchange *x) { return change(x, keel_form_expose, "Expose", NULL); }
static json_t *declare(keel_exchange *x) { return change(x, keel_form_declare, "Declare", "name"); }

static const keel_route routes[] = {{"form/get", get, false},
                                    {"form/evaluate", evaluate, false},
                                    {"form/set", set, false},
                                    {"form/reset", reset, false},
                                    {"form/add", add, false},
                                    {"form/remove", drop, false},
                                    {"form/move", move, false},
                                    {"form/rename", rekey, false},
                                    {"form/expose", expose, false},
                                    {"form/declare", declare, false},
                                    {0}};

const keel_slice keel_form_slice = {.routes = routes};
