/* Changes the text of many scalars in one walk over a document. */
#include "config/edit.h"

#include "base/diag.h"
#include "base/map.h"
#include "config/edit_patch.h"

typedef struct {
    keel_patch patch;
    keel_map waiting; /* By line and column. */
    keel_map anchors; /* The new text, by the address of the old, which aliases share. */
} rewriter;

static void reword_scalar(rewriter *r, const keel_yaml_node *key, const keel_yaml_node *node,
                          bool flow) {
    const uint32_t position[] = {node->where.line, node->where.column};
    const char *text = keel_map_remove(&r->waiting, position, sizeof position);
    const char *anchor = keel_map_get(&r->anchors, &node->text, sizeof node->text);
    if (text && node->anchored) {
        keel_map_put(&r->anchors, &node->text, sizeof node->text)->value = (void *)text;
    }
    if (!text) text = node->text;
    if (keel_same(text, anchor ? anchor : node->text)) return;
    keel_yaml_node value = {.style = KEEL_YAML_DOUBLE_QUOTED, .text = text};
    keel_patch_replace(&r->patch, key, node, &value, flow);
}

static void reword_below(rewriter *r, const keel_yaml_node *key, const keel_yaml_node *node,
                         bool flow) {
    if (node->form == KEEL_YAML_SCALAR) {
        reword_scalar(r, key, node, flow);
        return;
    }
    /* What an alias or a merge holds is reached where it is written, and only once. */
    if (node->alias) return;
    flow = node->style == KEEL_YAML_FLOW;
    for (size_t i = 0; i < node->count; i++) {
        const keel_yaml_node *inner = keel_yaml_key_at(node, i);
        if (inner && inner->merged && (inner->start < node->start || inner->end > node->end))
            continue;
        if (inner) reword_scalar(r, NULL, inner, flow || inner->merged);
        reword_below(r, inner, keel_yaml_value_at(node, i), flow || (inner && inner->merged));
    }
}

keel_yaml *keel_edit_reword(const keel_yaml *yaml, const keel_rewording *rewordings, size_t count,
                            keel_diag *diag) {
    rewriter r = {0};
    if (!keel_patch_begin(&r.patch, yaml, diag)) return NULL;
    for (size_t i = 0; i < count; i++) {
        const uint32_t position[] = {rewordings[i].line, rewordings[i].column};
        keel_map_put(&r.waiting, position, sizeof position)->value = (void *)rewordings[i].text;
    }
    if (yaml->root) reword_below(&r, NULL, yaml->root, false);
    keel_yaml *edited = keel_patch_finish(&r.patch);
    if (!edited) {
        keel_report(diag, KEEL_ERROR, (keel_location){.source = yaml->source},
                    "the new text would clash with what this file has");
    } else if (r.waiting.count) {
        uint32_t position[2];
        memcpy(position, r.waiting.entries[0].key, sizeof position);
        keel_report(diag, KEEL_ERROR, (keel_location){yaml->source, position[0], position[1]},
                    "there is no text here that can be changed");
        keel_release(edited);
        edited = NULL;
    }
    keel_map_free(&r.waiting);
    keel_map_free(&r.anchors);
    return edited;
}
