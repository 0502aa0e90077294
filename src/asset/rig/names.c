#include "asset/rig/names.h"

#include "asset/model.h"
#include "asset/rig/matrix.h"
#include "base/diag.h"
#include "base/map.h"
#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>

enum { MOST_NAMES_LISTED = 80, MOST_DIGITS = 9 };

static uint32_t numbered(const char *name, size_t count) {
    size_t digits = strspn(name, "0123456789");
    if (!digits || digits > MOST_DIGITS || name[digits]) return UINT32_MAX;
    unsigned long number = strtoul(name, NULL, 10);
    return number < count ? (uint32_t)number : UINT32_MAX;
}

uint32_t keel_model_find_clip(const keel_model *model, const char *name) {
    for (uint32_t i = 0; *name && i < model->clip_count; i++) {
        if (*model->clips[i].name == *name && keel_same(model->clips[i].name, name)) return i;
    }
    return numbered(name, model->clip_count);
}

static const char *bone_name(const keel_block *block, size_t bone) {
    const keel_block_node *nodes = keel_block_at(block, block->nodes);
    return keel_block_at(block, nodes[bone].name);
}

uint32_t keel_model_find_bone(const keel_model *model, const char *name) {
    const keel_block *block = keel_model_block(model);
    for (uint32_t i = 0; *name && i < block->nodes.count; i++) {
        if (keel_same(bone_name(block, i), name)) return i;
    }
    return numbered(name, block->nodes.count);
}

uint32_t keel_mesh_find_morph(const keel_mesh *mesh, const char *name) {
    uint32_t count = mesh->deformer ? mesh->deformer->morph_count : 0;
    for (uint32_t i = 0; *name && i < count; i++) {
        if (keel_same(mesh->deformer->morphs[i].name, name)) return i;
    }
    return numbered(name, count);
}

static bool has(const keel_model *model, keel_named sort, const char *name) {
    if (sort == KEEL_NAMED_CLIP) return keel_model_find_clip(model, name) != UINT32_MAX;
    if (sort == KEEL_NAMED_BONE) return keel_model_find_bone(model, name) != UINT32_MAX;
    for (size_t i = 0; i < model->part_count; i++) {
        if (keel_mesh_find_morph(keel_model_unposed(model, i), name) != UINT32_MAX) return true;
    }
    return false;
}

static void note(keel_map *names, const char *name, size_t number) {
    keel_map_put_text(names, *name ? name : keel_number_text((double)number).text);
}

static keel_map all_named(const keel_model *model, keel_named sort) {
    const keel_block *block = keel_model_block(model);
    keel_map names = {0};
    for (size_t i = 0; sort == KEEL_NAMED_CLIP && i < model->clip_count; i++)
        note(&names, model->clips[i].name, i);
    for (size_t i = 0; sort == KEEL_NAMED_BONE && i < block->nodes.count; i++)
        note(&names, bone_name(block, i), i);
    for (size_t i = 0; sort == KEEL_NAMED_MORPH && i < model->part_count; i++) {
        const keel_deformer *deformer = keel_model_unposed(model, i)->deformer;
        for (size_t m = 0; deformer && m < deformer->morph_count; m++)
            note(&names, deformer->morphs[m].name, m);
    }
    return names;
}

bool keel_model_require(const keel_model *model, keel_named sort, const char *name,
                        keel_location where, keel_diag *diag) {
    static const char *const words[] = {"clip", "bone", "morph target"};
    if (has(model, sort, name)) return true;
    keel_map names = all_named(model, sort);
    keel_guess guess = {.word = name};
    keel_text known = {0};
    for (size_t i = 0; i < names.count; i++) {
        keel_guess_offer(&guess, names.entries[i].key);
        if (i < MOST_NAMES_LISTED)
            keel_text_format(&known, "%s%s", i ? ", " : "", names.entries[i].key);
    }
    if (names.count > MOST_NAMES_LISTED)
        keel_text_format(&known, " and %zu more", names.count - MOST_NAMES_LISTED);
    keel_report(diag, KEEL_ERROR, where, "the model has no %s \"%s\" (it has %s)%s", words[sort],
                name, names.count ? known.bytes : "none", keel_guess_hint(&guess));
    keel_text_free(&known);
    keel_map_free(&names);
    return false;
}

keel_affine keel_model_resting_bone(const keel_model *model, uint32_t bone) {
    const keel_block *block = keel_model_block(model);
    const keel_block_node *nodes = keel_block_at(block, block->nodes);
    keel_matrix world = keel_matrix_of(&nodes[bone].local);
    for (uint32_t at = nodes[bone].parent; at != KEEL_BLOCK_NONE; at = nodes[at].parent) {
        keel_matrix above = keel_matrix_of(&nodes[at].local);
        world = keel_matrix_compose(&above, &world);
    }
    keel_affine affine;
    keel_matrix_store(&world, &affine);
    return affine;
}
