#include "scene/animation/placing.h"

static size_t items_of(const keel_rig_part *part) {
    const keel_deformer *deformer = part->mesh->deformer;
    return deformer && !part->shares_pose ? keel_deformer_most_items(deformer) : 0;
}

static void write_part(keel_animator *animator, const keel_puppet *puppet,
                       const keel_rig_part *part, uint32_t pose) {
    keel_vec4 *out[KEEL_TROUPE_LANES];
    KEEL_RESERVE(animator->spare, items_of(part));
    for (unsigned lane = 0; lane < KEEL_TROUPE_LANES; lane++) out[lane] = animator->spare.items;
    for (unsigned lane = 0; lane < puppet->troupe.count; lane++)
        out[lane] =
            animator->table.items + animator->placings.items[puppet->cast[lane]].first_item + pose;
    puppet->troupe.kernels->write(&puppet->troupe, part, out);
}

static void place_part(keel_animator *animator, const keel_puppet *puppet, size_t index,
                       uint32_t pose) {
    const keel_troupe *troupe = &puppet->troupe;
    const keel_rig_part *part = &puppet->rig.parts[index];
    bool skinned = part->mesh->deformer && part->mesh->deformer->joint_count;
    keel_box boxes[KEEL_TROUPE_LANES];
    troupe->kernels->bound(troupe, part, boxes);
    for (unsigned lane = 0; lane < troupe->count; lane++) {
        const keel_placing *placing = &animator->placings.items[puppet->cast[lane]];
        keel_placed_part *placed = &animator->placed.items[placing->first_part + index];
        placed->box = boxes[lane];
        placed->pose = pose;
        if (!skinned) placed->matrix = keel_troupe_world(troupe, part->node, lane);
    }
}

static void perform(keel_animator *animator, keel_puppet *puppet) {
    puppet->troupe.kernels->finish(&puppet->troupe);
    uint32_t pose = 0, used = 0;
    for (size_t i = 0; i < puppet->rig.model->part_count; i++) {
        const keel_rig_part *part = &puppet->rig.parts[i];
        if (items_of(part)) {
            pose = used;
            used += (uint32_t)items_of(part);
            write_part(animator, puppet, part, pose);
        }
        place_part(animator, puppet, i, pose);
    }
    puppet->troupe.count = 0;
}

static uint32_t make_room(keel_animator *animator, const keel_rig *rig, uint64_t hash) {
    keel_placing placing = {.hash = hash,
                            .first_part = (uint32_t)animator->placed.count,
                            .part_count = (uint32_t)rig->model->part_count,
                            .first_item = (uint32_t)animator->table.count};
    for (size_t i = 0; i < placing.part_count; i++)
        placing.item_count += (uint32_t)items_of(&rig->parts[i]);
    animator->placed.count += placing.part_count;
    animator->table.count += placing.item_count;
    KEEL_RESERVE(animator->placed, animator->placed.count);
    KEEL_RESERVE(animator->table, animator->table.count);
    KEEL_PUSH(animator->placings, placing);
    return (uint32_t)animator->placings.count - 1;
}

static void cast(keel_world *world, uint32_t node, float fraction) {
    const keel_memo *memo = &world->animator.memos.items[node];
    keel_troupe *troupe = &memo->puppet->troupe;
    if (!troupe->count) troupe->kernels->begin(troupe);
    if (memo->solo.clip != KEEL_RIG_NONE) {
        keel_troupe_cast_solo(troupe, memo->solo);
        return;
    }
    keel_performer performer = keel_performer_at(world, node);
    keel_mix mix;
    keel_mix_find(&mix, &performer, fraction);
    keel_puppet_mix(memo->puppet, &mix);
    keel_troupe_cast_as_rig(troupe);
}

uint32_t keel_placings_add(keel_world *world, uint32_t node, float fraction) {
    keel_animator *animator = &world->animator;
    const keel_memo *memo = &animator->memos.items[node];
    keel_puppet *puppet = memo->puppet;
    if (puppet->last_placing < animator->placings.count &&
        animator->placings.items[puppet->last_placing].hash == memo->hash)
        return puppet->last_placing;
    if (!puppet->is_busy) KEEL_PUSH(animator->busy, puppet);
    puppet->is_busy = true;
    puppet->last_placing = make_room(animator, &puppet->rig, memo->hash);
    puppet->cast[puppet->troupe.count] = puppet->last_placing;
    cast(world, node, fraction);
    if (puppet->troupe.count == KEEL_TROUPE_LANES) perform(animator, puppet);
    return puppet->last_placing;
}

void keel_placings_finish(keel_animator *animator) {
    for (size_t i = 0; i < animator->busy.count; i++) {
        keel_puppet *puppet = animator->busy.items[i];
        if (puppet->troupe.count) perform(animator, puppet);
        puppet->is_busy = false;
    }
    animator->busy.count = 0;
}

/* Moves a run of an array's items down to follow the first `*kept`. */
static void slide(void *items, size_t size, uint32_t *first, uint32_t count, size_t *kept) {
    if (count && *first != *kept)
        memmove((char *)items + *kept * size, (char *)items + *first * size, count * size);
    *first = (uint32_t)*kept;
    *kept += count;
}

static void renumber_memos(keel_world *world) {
    keel_animator *animator = &world->animator;
    const keel_pool *pool = &world->pools.items[KEEL_ANIMATIONS];
    for (size_t i = 0; i < pool->live.count; i++) {
        keel_memo *memo = &animator->memos.items[pool->live.items[i]->node.slot];
        if (memo->placing != KEEL_RIG_NONE)
            memo->placing = animator->placings.items[memo->placing].moved_to;
    }
}

void keel_placings_sweep(keel_world *world) {
    keel_animator *animator = &world->animator;
    keel_placing *placings = animator->placings.items;
    uint32_t kept = 0;
    bool any_moves = false;
    animator->placed.count = animator->table.count = 0;
    for (size_t i = 0; i < animator->placings.count; i++) {
        keel_placing *placing = &placings[i];
        if (placing->used_frame != animator->frame) continue;
        any_moves |= kept != i;
        placing->moved_to = kept++;
        slide(animator->placed.items, sizeof(keel_placed_part), &placing->first_part,
              placing->part_count, &animator->placed.count);
        slide(animator->table.items, sizeof(keel_vec4), &placing->first_item, placing->item_count,
              &animator->table.count);
    }
    if (any_moves) renumber_memos(world);
    for (size_t i = 0; any_moves && i < animator->placings.count; i++) {
        if (placings[i].used_frame == animator->frame) placings[placings[i].moved_to] = placings[i];
    }
    animator->placings.count = kept;
}
