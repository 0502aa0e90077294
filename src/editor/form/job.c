#include "editor/form/job.h"

#include "editor/drafts/drafts.h"

#define SETTINGS_FILE "keel.yaml"

keel_path keel_path_with(keel_arena *arena, keel_path path, keel_step step) {
    keel_step *steps = keel_arena_alloc(arena, path.count + 1, sizeof *steps);
    for (size_t i = 0; i < path.count; i++) steps[i] = path.steps[i];
    steps[path.count] = step;
    return (keel_path){steps, path.count + 1};
}

const char *keel_path_text(keel_arena *arena, keel_path path) {
    keel_text text = {0};
    for (size_t i = 0; i < path.count; i++) keel_path_add(&text, path.steps[i]);
    const char *kept = keel_arena_text(arena, keel_text_get(&text));
    keel_text_free(&text);
    return kept;
}

const keel_yaml_node *keel_yaml_follow(const keel_yaml_node *node, keel_path path) {
    for (size_t i = 0; node && i < path.count; i++) {
        keel_step step = path.steps[i];
        bool is_item = !step.key && node->form == KEEL_YAML_LIST && step.index < node->count;
        node = step.key ? keel_yaml_get(node, step.key) : is_item ? &node->items[step.index] : NULL;
    }
    return node;
}

static int compare_places(keel_location a, keel_location b) {
    if (a.line != b.line) return a.line < b.line ? -1 : 1;
    return (a.column > b.column) - (a.column < b.column);
}

/* The last entry that starts no later than `where`, or the count. */
static size_t entry_around(const keel_yaml_node *node, keel_location where) {
    size_t found = node->count;
    for (size_t i = 0; i < node->count; i++) {
        const keel_yaml_node *first =
            node->form == KEEL_YAML_MAP ? &node->pairs[i].key : &node->items[i];
        if (first->merged) continue;
        if (compare_places(first->where, where) > 0) break;
        found = i;
    }
    return found;
}

const keel_yaml_node *keel_yaml_locate(const keel_yaml *yaml, keel_location where,
                                       keel_arena *arena, keel_path *path) {
    *path = (keel_path){0};
    const keel_yaml_node *node = yaml ? yaml->root : NULL;
    while (node && node->form != KEEL_YAML_SCALAR && !node->alias) {
        size_t index = entry_around(node, where);
        if (index == node->count) break;
        const keel_yaml_pair *pair = node->form == KEEL_YAML_MAP ? &node->pairs[index] : NULL;
        *path = keel_path_with(arena, *path, (keel_step){pair ? pair->key.text : NULL, index});
        if (pair && !compare_places(pair->key.where, where)) return &pair->key;
        node = pair ? &pair->value : &node->items[index];
        if (!compare_places(node->where, where)) return node;
    }
    return NULL;
}

const keel_yaml *keel_form_document(const keel_form_job *job, keel_location where) {
    if (!where.source) return NULL;
    if (where.source == job->before->source) return job->before;
    const keel_yaml *loaded = keel_configs_file(job->configs, where.source->path);
    return loaded || !keel_same(where.source->path, job->file) ? loaded : job->before;
}

static const void *hold(keel_form_job *job, const void *counted) {
    if (counted) KEEL_PUSH(job->held, counted);
    return counted;
}

bool keel_form_adopt(keel_form_job *job, const keel_yaml *edited) {
    if (edited) job->yaml = hold(job, edited);
    return edited != NULL;
}

const keel_config *keel_form_preview(keel_form_job *job) {
    const keel_yaml_node *body = keel_yaml_follow(job->yaml->root, job->body);
    if (job->site)
        return body ? hold(job, keel_configs_explain(job->configs, job->site, job->yaml, body))
                    : NULL;
    return hold(job, keel_configs_read_as(job->configs, job->file, (keel_stand_in){body, job->yaml},
                                          KEEL_TYPE_OF(keel_settings), job->file, NULL));
}

const keel_yaml_node *keel_form_saved_at(keel_form_job *job, keel_path path) {
    if (!job->saved)
        job->saved = hold(job, keel_drafts_read_saved(job->exchange->editor, job->file));
    return job->saved ? keel_yaml_follow(job->saved->root, path) : NULL;
}

static const keel_config_site *find_site(keel_form_job *job, const json_t *subject,
                                         const keel_config_site *owner) {
    const char *kind = keel_json_text_at(subject, "kind");
    const char *name = keel_json_text_at(subject, "name");
    if (kind && name)
        return keel_configs_find_site(job->configs, kind, name, owner, &job->exchange->diag);
    job->exchange->status = KEEL_HTTP_BAD_REQUEST;
    keel_refuse(job->exchange, "a subject has a \"kind\" and a \"name\", which are text");
    return NULL;
}

/* A local config may be written at any depth of its owner. */
static keel_path path_of_site(keel_arena *arena, const keel_config_site *site) {
    keel_path path = {0};
    if (!site->key) return path;
    if (site->owner) {
        keel_yaml_locate(site->yaml, site->key->where, arena, &path);
        /* The first key of a block starts where the block does. */
        if (keel_yaml_follow(site->yaml->root, path) == site->body) return path;
    }
    if (!path.count || keel_yaml_get(keel_yaml_follow(site->yaml->root, path), site->kind->name))
        path = keel_path_with(arena, path, (keel_step){.key = site->kind->name});
    return keel_path_with(arena, path, (keel_step){.key = site->name});
}

static bool open_config(keel_form_job *job, const json_t *subject) {
    const json_t *owner = json_object_get(subject, "owner");
    const keel_config_site *holder = json_is_object(owner) ? find_site(job, owner, NULL) : NULL;
    if (json_is_object(owner) && !holder) return false;
    job->site = find_site(job, subject, holder);
    if (!job->site) return false;
    job->file = keel_arena_text(job->arena, job->site->yaml->source->path);
    job->body = path_of_site(job->arena, job->site);
    return keel_form_adopt(
        job, keel_drafts_read(job->exchange->editor, job->file, &job->exchange->diag));
}

static bool open_settings(keel_form_job *job, const keel_project *project) {
    keel_diag *diag = &job->exchange->diag;
    job->file = SETTINGS_FILE;
    return keel_form_adopt(job, keel_vfs_exists(project->vfs, job->file, KEEL_NOWHERE, NULL)
                                    ? keel_drafts_read(job->exchange->editor, job->file, diag)
                                    : keel_yaml_parse(job->file, "", 0, diag));
}

bool keel_form_begin(keel_form_job *job, keel_exchange *exchange) {
    const keel_project *project = keel_editor_project(exchange->editor);
    *job = (keel_form_job){exchange, &exchange->arena, .configs = project->configs};
    json_t *subject = NULL;
    if (!keel_in_object(exchange, "subject", KEEL_NEEDED, &subject)) return false;
    bool settings = keel_same(keel_json_text_at(subject, "kind"), "settings");
    if (!(settings ? open_settings(job, project) : open_config(job, subject))) return false;
    job->before = job->yaml;
    job->config = keel_form_preview(job);
    /* The settings that are in use may have taken some values from a second file. */
    if (!job->config && settings) job->config = hold(job, keel_retain(project->settings_config));
    return job->config ||
           KEEL_FORM_FAIL(job, "this has no form until the errors in %s are mended", job->file);
}

void keel_form_end(keel_form_job *job) {
    for (size_t i = 0; i < job->held.count; i++) keel_release(job->held.items[i]);
    KEEL_ARRAY_FREE(job->held);
}

bool keel_form_commit(keel_form_job *job, const char *label, const char *merge) {
    if (keel_same(job->yaml->source->text, job->before->source->text)) return true;
    keel_draft_edit edit = {.path = job->file, .text = job->yaml->source};
    if (job->before->source->size) edit.before = job->before->source; /* Else it may be new. */
    keel_draft_change change = {.label = label, .edits = &edit, .count = 1, .merge = merge};
    return keel_drafts_apply(job->exchange->editor, &change, &job->exchange->diag);
}
