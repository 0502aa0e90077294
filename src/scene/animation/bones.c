/* Nodes that hang from the bones of their parents' models. */
#include "asset/rig/names.h"
#include "scene/animation/puppet.h"

/* What a node hangs from. */
typedef struct {
    const keel_model *model; /* NULL if it hangs from its parent like any other. */
    uint32_t bone;
    keel_puppet *puppet; /* NULL if the model is at rest. */
    keel_mix mix;
    uint64_t hash;
    bool is_unknown;
} hook;

static void find_hook(const keel_world *world, uint32_t node, hook *found) {
    found->model = NULL;
    found->hash = 0;
    found->is_unknown = false;
    const keel_component *component = keel_component_on(world, node, KEEL_ATTACHMENTS);
    const keel_attachment *attachment = component ? keel_component_data(component) : NULL;
    uint32_t parent = keel_record_at(world->tree, node)->parent;
    if (!attachment || !keel_is_given(attachment->name) || !keel_is_node_at(world, parent)) return;
    const keel_look *look = keel_node_at(world, parent)->blueprint->outfit->look;
    if (!look) return;
    found->bone = keel_model_find_bone(look->model, attachment->name);
    found->hash = keel_hash_mix(look->hash, found->bone);
    found->is_unknown = found->bone == KEEL_RIG_NONE;
    if (found->is_unknown) return;
    found->model = look->model;
    keel_performer performer = keel_performer_at(world, parent);
    found->puppet = performer.puppet;
    if (!found->puppet) return;
    keel_mix_find(&found->mix, &performer, 1);
    found->hash = keel_hash_mix(found->hash, found->mix.hash);
}

static keel_matrix matrix_of(const hook *from) {
    if (!from->model) return (keel_matrix){{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0}};
    if (!from->puppet) {
        keel_affine resting = keel_model_resting_bone(from->model, from->bone);
        return keel_matrix_of(&resting);
    }
    keel_puppet_pose(from->puppet, &from->mix);
    return from->puppet->rig.worlds[from->bone];
}

unsigned keel_bones_of_block(const keel_chunk *chunk, unsigned block, keel_block *out) {
    keel_world *world = keel_outfit_of(chunk)->world;
    unsigned mirrored = 0;
    *out = (keel_block){0};
    KEEL_EACH_BIT (lane, keel_block_rows(chunk->live, block)) {
        uint32_t node = keel_chunk_scopes(chunk)[block * KEEL_BLOCK_ROWS + lane];
        hook from;
        find_hook(world, node, &from);
        keel_memo *memo = keel_memo_at(&world->animator, node);
        if (from.is_unknown && memo->hung != from.hash && !world->life.reshaping)
            keel_check_attachment(world, node);
        memo->hung = from.hash;
        keel_matrix bone = matrix_of(&from);
        float numbers[12];
        keel_matrix_store(&bone, numbers);
        for (size_t k = 0; k < KEEL_COUNT(numbers); k++) out->lanes[k][lane] = numbers[k];
        mirrored |= (unsigned)keel_matrix_mirrors(&bone) << lane;
    }
    return mirrored;
}

void keel_animator_move_attached(keel_world *world) {
    const keel_pool *pool = &world->pools.items[KEEL_ATTACHMENTS];
    for (size_t i = 0; i < pool->live.count; i++) {
        uint32_t node = pool->live.items[i]->node.slot;
        hook from;
        find_hook(world, node, &from);
        if (keel_memo_at(&world->animator, node)->hung == from.hash) continue;
        keel_row row = keel_row_at(world->tree, node);
        keel_chunk_mark(row.chunk, KEEL_POSITION, keel_bit(row.index));
    }
    if (pool->live.count) keel_world_settle(world);
}
