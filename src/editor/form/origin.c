#include "editor/form/origin.h"

#include "config/edit_patch.h"

static bool is_at(const keel_yaml_node *node, keel_location where) {
    return node->where.source == where.source && node->where.line == where.line &&
           node->where.column == where.column;
}

static bool contains(const keel_yaml_node *node, keel_location where) {
    if (!node || node->where.source != where.source) return false;
    if (is_at(node, where)) return true;
    for (size_t i = 0; node->form != KEEL_YAML_SCALAR && i < node->count; i++) {
        const keel_yaml_node *key = keel_yaml_key_at(node, i);
        if ((key && is_at(key, where)) || contains(keel_yaml_value_at(node, i), where)) return true;
    }
    return false;
}

const keel_declared *keel_spot_supplier(const keel_spot *spot) {
    const keel_declared *found = NULL;
    for (const keel_spot *at = spot->parent; at && spot->where.source; at = at->parent) {
        const keel_lineage *lineage = at->config ? at->config->lineage : NULL;
        for (size_t i = 0; lineage && i < lineage->parameter_count; i++) {
            const keel_declared *parameter = &lineage->parameters[i];
            if (parameter == spot->parameter || keel_declared_is_value(parameter)) continue;
            if (contains(parameter->argument, spot->where) ||
                contains(&parameter->written->value, spot->where))
                found = parameter;
        }
    }
    return found;
}

static json_t *json_of_subject(const char *kind, const char *name, json_t *owner) {
    return json_pack("{so so so*}", "kind", keel_json_text(kind), "name", keel_json_text(name),
                     "owner", owner);
}

json_t *keel_json_site(const keel_config_site *site) {
    return json_of_subject(site->kind->name, site->name,
                           site->owner ? keel_json_site(site->owner) : NULL);
}

/* The way to a place in its file. */
static keel_path path_to(keel_form_job *job, const keel_yaml *yaml, keel_location where) {
    keel_path path;
    keel_yaml_locate(yaml, where, job->arena, &path);
    return path;
}

static bool names_a_kind(const keel_form_job *job, const char *word) {
    const keel_kind_desc *kind = NULL;
    for (size_t i = 0; (kind = keel_configs_kind(job->configs, i)); i++) {
        if (keel_same(kind->name, word)) break;
    }
    return kind != NULL;
}

/* Whether the steps from `index` on are `local`, a kind and a name. */
static bool enters_local(const keel_form_job *job, keel_path path, size_t index) {
    return index + 2 < path.count && keel_same(path.steps[index].key, "local") &&
           path.steps[index + 2].key && names_a_kind(job, path.steps[index + 1].key);
}

static json_t *subject_at(keel_form_job *job, const keel_yaml *yaml, keel_path path) {
    const keel_yaml_node *kind = keel_yaml_get(yaml->root, "kind");
    json_t *subject = NULL;
    if (!job->site) return json_of_subject("settings", job->file, NULL);
    if (kind && kind->form == KEEL_YAML_SCALAR) {
        subject = json_of_subject(kind->text, yaml->source->path, NULL);
    } else if (path.count >= 2) {
        subject = json_of_subject(path.steps[0].key, path.steps[1].key, NULL);
    }
    for (size_t i = kind ? 0 : 2; i < path.count; i++) {
        if (!enters_local(job, path, i)) continue;
        subject = json_of_subject(path.steps[i + 1].key, path.steps[i + 2].key, subject);
        i += 2;
    }
    return subject;
}

static bool is_in_subject(const keel_form_job *job, keel_location where, keel_path path) {
    if (!keel_same(where.source->path, job->file) || path.count < job->body.count) return false;
    for (size_t i = 0; i < path.count; i++) {
        if (i < job->body.count ? !keel_same(path.steps[i].key, job->body.steps[i].key)
                                : enters_local(job, path, i))
            return false;
    }
    return true;
}

bool keel_form_is_own(keel_form_job *job, keel_location where) {
    return where.source &&
           is_in_subject(job, where, path_to(job, keel_form_document(job, where), where));
}

json_t *keel_json_origin(keel_form_job *job, keel_location where, const keel_declared *supplier) {
    if (!where.source) return json_pack("{ss}", "from", "default");
    const keel_yaml *yaml = keel_form_document(job, where);
    keel_path path = path_to(job, yaml, where);
    const char *from = is_in_subject(job, where, path) ? "own" : "inherited";
    return json_pack("{ss so* so sI sI so*}", "from", supplier ? "argument" : from, "subject",
                     yaml ? subject_at(job, yaml, path) : NULL, "file",
                     keel_json_text(where.source->path), "line", (json_int_t)where.line, "column",
                     (json_int_t)where.column, "parameter",
                     supplier ? keel_json_text(supplier->written->key.text) : NULL);
}
