/* Carries changes down the tree. A chunk reads only from shallower ones, so one pass by depth
 * settles everything, and each chunk once. */
#include "base/diag.h"
#include "scope/watcher.h"

/* Listeners that keep changing what they hear are stopped after this many rounds. */
enum { MOST_ROUNDS = 100 };

void keel_tree_queue(keel_tree *tree, keel_chunk *chunk) {
    while (tree->queues.count <= chunk->depth) KEEL_PUSH(tree->queues, (keel_chunk_list){0});
    keel_chunk_list *queue = &tree->queues.items[chunk->depth];
    KEEL_PUSH(*queue, chunk);
    chunk->queue_at = (uint32_t)queue->count;
    tree->shallowest_queued = KEEL_MIN(tree->shallowest_queued, chunk->depth);
    tree->queued++;
}

void keel_tree_unqueue(keel_tree *tree, keel_chunk *chunk) {
    if (!chunk->queue_at) return;
    keel_chunk_list *queue = &tree->queues.items[chunk->depth];
    KEEL_LAST(*queue)->queue_at = chunk->queue_at;
    KEEL_SWAP_REMOVE(*queue, chunk->queue_at - 1);
    chunk->queue_at = 0;
    tree->queued--;
}

static void pass_on(keel_tree *tree, const keel_chunk *chunk, size_t slot) {
    uint64_t rows = chunk->changed[slot] & chunk->live;
    if (chunk->readers[slot]) keel_chunk_tell_readers(chunk, slot, rows);
    const keel_slot *changed = &keel_chunk_layout(chunk)->slots[slot];
    if (changed->role != KEEL_ROLE_SYMBOL || changed->unlisted) return;
    KEEL_EACH_BIT (row, rows & chunk->listened) {
        keel_scope scope = keel_handle_at(tree, keel_chunk_scopes(chunk)[row]);
        KEEL_PUSH(tree->notices, (keel_notice){scope, changed->name});
    }
}

static void settle_chunk(keel_tree *tree, keel_chunk *chunk) {
    const keel_layout *layout = keel_chunk_layout(chunk);
    keel_chunk_evaluate(chunk);
    for (size_t slot = 0; slot < layout->slot_count; slot++) {
        if (chunk->changed[slot]) pass_on(tree, chunk, slot);
    }
    if (layout->extension->settled) layout->extension->settled(chunk);
    memset(chunk->changed, 0, (layout->slot_count + layout->imports.count) * sizeof(uint64_t));
    keel_chunk_outdate(tree, chunk, chunk->fresh ? UINT64_MAX : chunk->changed_bits);
    chunk->fresh = chunk->changed_bits = 0;
    chunk->queue_at = 0;
}

void keel_tree_evaluate(keel_tree *tree) {
    for (size_t depth = tree->shallowest_queued; tree->queued; depth++) {
        /* Settling queues deeper chunks, which may move the array of queues but not this queue. */
        keel_chunk_list queue = tree->queues.items[depth];
        for (size_t i = 0; i < queue.count; i++) {
            if (i + 4 < queue.count) keel_prefetch(queue.items[i + 4], KEEL_CHUNK_HEAD);
            if (i + 2 < queue.count) keel_chunk_prefetch(queue.items[i + 2]);
            settle_chunk(tree, queue.items[i]);
        }
        tree->queues.items[depth].count = 0;
        tree->queued -= queue.count;
    }
    tree->shallowest_queued = SIZE_MAX;
}

static void deliver_round(keel_tree *tree) {
    size_t round = tree->notices.count;
    for (size_t i = 0; i < round; i++) keel_tree_deliver(tree, tree->notices.items[i]);
    tree->notices.count -= round;
    memmove(tree->notices.items, tree->notices.items + round,
            tree->notices.count * sizeof(keel_notice));
}

void keel_tree_settle(keel_tree *tree) {
    keel_tree_evaluate(tree);
    if (tree->notifying) return;
    tree->notifying = true;
    for (int round = 0; tree->notices.count && round < MOST_ROUNDS; round++) {
        deliver_round(tree);
        keel_tree_evaluate(tree);
    }
    if (tree->notices.count) {
        keel_report(tree->diag, KEEL_ERROR, KEEL_NOWHERE,
                    "listeners were still changing the symbols they listen to after %d rounds",
                    MOST_ROUNDS);
        tree->notices.count = 0;
    }
    tree->notifying = false;
}

void keel_tree_changed(keel_tree *tree) {
    if (!tree->open_batches) keel_tree_settle(tree);
}

void keel_tree_begin(keel_tree *tree) { tree->open_batches++; }

void keel_tree_end(keel_tree *tree) {
    if (!tree->open_batches) {
        keel_report(tree->diag, KEEL_ERROR, KEEL_NOWHERE, "%s has no keel_tree_begin to match",
                    __func__);
        return;
    }
    tree->open_batches--;
    keel_tree_changed(tree);
}
