/* Poses the nodes that views may see, once for all views, and turns them into instances. */
#include "scene/animation/puppet.h"

#include <math.h>

/* One part of a posed node. */
typedef struct keel_placed_part {
    keel_matrix matrix; /* From the mesh to the model; not used if it is skinned. */
    keel_box box;       /* In the model's space. */
    uint32_t pose;
} keel_placed_part;

void keel_animator_begin_frame(keel_world *world, float fraction) {
    keel_animator *animator = &world->animator;
    const keel_pool *pool = &world->pools.items[KEEL_ANIMATIONS];
    keel_animator_move_attached(world);
    uint64_t version = pool->changes;
    for (size_t i = 0; i < pool->live.count; i++) {
        keel_performer performer = keel_performer_at(world, pool->live.items[i]->node.slot);
        if (!performer.puppet) continue;
        keel_mix mix;
        keel_mix_find(&mix, &performer, fraction);
        version = keel_hash_mix(version, mix.hash);
    }
    if (version == animator->version) return;
    animator->version = version;
    animator->round++;
    animator->placed.count = animator->table.count = 0;
}

keel_draw_table keel_animator_table(const keel_animator *animator) {
    size_t count = animator->table.count;
    return (keel_draw_table){animator->table.items, count,
                             count ? keel_hash_mix(animator->round, count) : 0};
}

static void place_parts(keel_animator *animator, const keel_rig *rig) {
    for (size_t i = 0; i < rig->model->part_count; i++) {
        const keel_rig_part *part = &rig->parts[i];
        keel_placed_part placed = {rig->worlds[part->node], keel_rig_bound(rig, part), 0};
        if (part->shares_pose) {
            placed.pose = KEEL_LAST(animator->placed).pose;
        } else if (part->mesh->deformer) {
            size_t used = animator->table.count;
            KEEL_RESERVE(animator->table, used + keel_deformer_most_items(part->mesh->deformer));
            placed.pose = (uint32_t)used;
            animator->table.count += keel_rig_write(rig, part, animator->table.items + used);
        }
        KEEL_PUSH(animator->placed, placed);
    }
}

static uint32_t place(keel_animator *animator, const keel_performer *performer, float fraction) {
    keel_puppet *puppet = performer->puppet;
    keel_mix mix;
    keel_mix_find(&mix, performer, fraction);
    if (puppet->placed_round == animator->round && puppet->placed_hash == mix.hash)
        return puppet->placed_at;
    puppet->placed_round = animator->round;
    puppet->placed_hash = mix.hash;
    puppet->placed_at = (uint32_t)animator->placed.count;
    keel_puppet_pose(puppet, &mix);
    place_parts(animator, &puppet->rig);
    return puppet->placed_at;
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
        if (memo->round == animator->round ||
            !(keel_nodes_of(row.chunk)->shown & keel_bit(row.index)))
            continue;
        keel_performer performer = keel_performer_at(world, node);
        if (!performer.puppet) continue;
        float reach = performer.puppet->rig.reach;
        keel_matrix matrix = world_of(culling, row);
        if (is_outside(culling, &matrix, (keel_box){.half = {reach, reach, reach}})) continue;
        memo->round = animator->round;
        memo->placed_at = place(animator, &performer, culling->fraction);
    }
}

uint64_t keel_cull_posed(const keel_cull_job *job, keel_instance *out) {
    const keel_look_part *part = job->part;
    const keel_animator *animator = &job->culling->world->animator;
    bool skinned = part->mesh->deformer && part->mesh->deformer->joint_count;
    size_t index = (size_t)(part - part->look->parts);
    uint64_t seen = 0;
    KEEL_EACH_BIT (row, job->rows) {
        uint32_t node = keel_chunk_scopes(job->chunk)[row];
        if (node >= animator->memos.count || animator->memos.items[node].round != animator->round)
            continue;
        const keel_placed_part *placed =
            &animator->placed.items[animator->memos.items[node].placed_at + index];
        keel_matrix world = world_of(job->culling, (keel_row){(keel_chunk *)job->chunk, row});
        if (is_outside(job->culling, &world, placed->box)) continue;
        if (!skinned) world = keel_matrix_compose(&world, &placed->matrix);
        keel_instance instance = {.tint = job->tints ? job->tints[row] : part->tint};
        instance.tint.pose = placed->pose;
        keel_matrix_store(&world, &instance.world);
        *out++ = instance;
        seen |= keel_bit(row);
    }
    return seen;
}
