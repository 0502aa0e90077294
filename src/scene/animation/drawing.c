/* Finds the nodes that views may see, has them posed once for all views, and turns them into
 * instances. */
#include "scene/animation/placing.h"

static void note_mix(keel_animator *animator, keel_memo *memo, const keel_performer *performer,
                     float fraction) {
    bool was_drawn = memo->frame + 1 == animator->frame && memo->puppet;
    memo->frame = animator->frame;
    memo->puppet = performer->puppet;
    if (!performer->puppet) {
        memo->placing = KEEL_RIG_NONE;
        return;
    }
    keel_mix mix;
    keel_mix_find(&mix, performer, fraction);
    if (!was_drawn || memo->hash != mix.hash) memo->placing = KEEL_RIG_NONE;
    memo->hash = mix.hash;
    memo->serial = performer->puppet->serial;
    bool solo = mix.layer_count == 1 && !mix.animation->morphs.count &&
                keel_troupe_can_solo(&performer->puppet->troupe, mix.layers);
    memo->solo = solo ? mix.layers[0].voices[0] : (keel_rig_voice){.clip = KEEL_RIG_NONE};
}

void keel_animator_begin_frame(keel_world *world, float fraction) {
    keel_animator *animator = &world->animator;
    const keel_pool *pool = &world->pools.items[KEEL_ANIMATIONS];
    keel_animator_move_attached(world);
    animator->frame++;
    uint64_t version = pool->changes;
    for (size_t i = 0; i < pool->live.count; i++) {
        uint32_t node = pool->live.items[i]->node.slot;
        keel_memo *memo = keel_memo_at(animator, node);
        keel_performer performer = keel_performer_at(world, node);
        note_mix(animator, memo, &performer, fraction);
        if (!memo->puppet) continue;
        version = keel_hash_mix(version, memo->hash);
        if (memo->placing != KEEL_RIG_NONE)
            animator->placings.items[memo->placing].used_frame = animator->frame;
    }
    if (version == animator->version) return;
    animator->version = version;
    animator->round++;
    keel_placings_sweep(world);
}

keel_draw_table keel_animator_table(const keel_animator *animator) {
    size_t count = animator->table.count;
    return (keel_draw_table){animator->table.items, count,
                             count ? keel_hash_mix(animator->round, count) : 0};
}

static bool is_outside(const keel_culling *culling, const keel_matrix *world, keel_box own) {
    keel_box box = keel_box_move(world, own);
    box.center[3] = 1;
    for (size_t i = 0; i < KEEL_COUNT(culling->planes); i++) {
        keel_f32x4 plane = keel_load4(culling->planes[i]);
        if (keel_dot4(plane, box.center) + keel_dot4(keel_abs4(plane), box.half) < 0) return true;
    }
    return false;
}

static keel_matrix world_of(const keel_culling *culling, keel_row row) {
    keel_affine transform = keel_row_transform(row, culling->tick, culling->fraction);
    return keel_matrix_of(&transform);
}

void keel_animator_pose_seen(const keel_culling *culling) {
    keel_world *world = culling->world;
    keel_animator *animator = &world->animator;
    const keel_pool *pool = &world->pools.items[KEEL_ANIMATIONS];
    for (size_t i = 0; i < pool->live.count; i++) {
        uint32_t node = pool->live.items[i]->node.slot;
        keel_memo *memo = keel_memo_at(animator, node);
        keel_row row = keel_row_at(world->tree, node);
        const keel_look *look = keel_outfit_of(row.chunk)->look;
        if (!look || !look->puppet || !(keel_nodes_of(row.chunk)->shown & keel_bit(row.index)))
            continue;
        /* The game's drawing code has run since the frame began, and may have changed the node. */
        if (memo->frame != animator->frame || !memo->puppet ||
            memo->serial != look->puppet->serial) {
            keel_performer performer = keel_performer_at(world, node);
            memo->puppet = NULL;
            note_mix(animator, memo, &performer, culling->fraction);
        }
        if (!memo->puppet || memo->placing != KEEL_RIG_NONE) continue;
        float reach = memo->puppet->rig.reach;
        keel_matrix matrix = world_of(culling, row);
        if (is_outside(culling, &matrix, (keel_box){.half = {reach, reach, reach}})) continue;
        memo->placing = keel_placings_add(world, node, culling->fraction);
    }
    keel_placings_finish(animator);
}

uint64_t keel_cull_posed(const keel_cull_job *job, keel_instance *out) {
    const keel_look_part *part = job->part;
    const keel_animator *animator = &job->culling->world->animator;
    bool skinned = part->mesh->deformer && part->mesh->deformer->joint_count;
    size_t index = (size_t)(part - part->look->parts);
    uint64_t seen = 0;
    KEEL_EACH_BIT (row, job->rows) {
        uint32_t node = keel_chunk_scopes(job->chunk)[row];
        const keel_memo *memo = node < animator->memos.count ? &animator->memos.items[node] : NULL;
        if (!memo || memo->frame != animator->frame || memo->placing == KEEL_RIG_NONE) continue;
        const keel_placing *placing = &animator->placings.items[memo->placing];
        const keel_placed_part *placed = &animator->placed.items[placing->first_part + index];
        keel_matrix world = world_of(job->culling, (keel_row){(keel_chunk *)job->chunk, row});
        if (is_outside(job->culling, &world, placed->box)) continue;
        if (!skinned) world = keel_matrix_compose(&world, &placed->matrix);
        keel_instance instance = {.tint = job->tints ? job->tints[row] : part->tint};
        instance.tint.pose = part->mesh->deformer ? placing->first_item + placed->pose : 0;
        keel_matrix_store(&world, &instance.world);
        *out++ = instance;
        seen |= keel_bit(row);
    }
    return seen;
}
