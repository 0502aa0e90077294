/* Carries changes down the tree. A chunk reads only from shallower ones, so one pass by depth
 * settles everything, and each chunk once. */
#include "base/diag.h"
#include "scope/watcher.h"

/* Listeners that keep changing what they hear are stopped after this many rounds. */
enum { MOST_ROUNDS = 100 };

/* Fewer chunks than this are about a millisecond's work, which is not worth waking threads for. */
enum { CHUNKS_WORTH_SHARING = 2048, CHUNKS_AT_A_TIME = 128 };

void keel_chunk_queue(keel_chunk *chunk) {
    keel_tree *tree = keel_chunk_layout(chunk)->tree;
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

/* Ends the settling of a chunk whose sums are stale already. */
static inline void close_chunk(keel_chunk *chunk) {
    size_t sources = chunk->slot_count + keel_chunk_layout(chunk)->imports.count;
    KEEL_EACH_BIT (bit, chunk->changed_bits) {
        for (size_t source = bit; source < sources; source += 64) chunk->changed[source] = 0;
    }
    chunk->sums.changed |= chunk->fresh ? UINT64_MAX : chunk->changed_bits;
    chunk->fresh = chunk->changed_bits = 0;
    chunk->queue_at = 0;
}

/* The part of settling that needs the tree's own thread. */
static void finish(keel_tree *tree, keel_chunk *chunk) {
    const keel_layout *layout = keel_chunk_layout(chunk);
    if (tree->desks->refusals.count) keel_desks_report(tree, chunk);
    KEEL_EACH_BIT (bit, chunk->changed_bits) {
        for (size_t slot = bit; slot < layout->slot_count; slot += 64) {
            if (chunk->changed[slot]) pass_on(tree, chunk, slot);
        }
    }
    if (layout->extension->settled) layout->extension->settled(chunk);
    keel_chunk_outdate(tree, chunk, 0);
    close_chunk(chunk);
}

static inline bool is_heard(const keel_chunk *chunk) {
    if (chunk->listened || chunk->slot_count > 64) return true;
    KEEL_EACH_BIT (slot, chunk->changed_bits) {
        if (slot < chunk->slot_count && chunk->readers[slot]) return true;
    }
    return false;
}

/* The part that any thread may do. Returns true if that is all: nobody else has to hear of it. */
static inline bool compute(keel_chunk *chunk, const keel_chunk *next, keel_desk *desk) {
    size_t refusals = desk->refusals.count;
    keel_chunk_evaluate(chunk, desk, next);
    const keel_extension *extension = keel_chunk_layout(chunk)->extension;
    bool done =
        extension->computed ? extension->computed(chunk, &desk->errand) : !extension->settled;
    if (!done || desk->refusals.count > refusals || !chunk->sums.stale_at || is_heard(chunk))
        return false;
    close_chunk(chunk);
    return true;
}

/* Each step of the way needs what the one before has fetched. Gives the chunk that comes next. */
static const keel_chunk *look_ahead(keel_chunk *const *at, keel_chunk *const *end,
                                    keel_errand *errand) {
    for (size_t i = 0; end - at > 2 && i < keel_chunk_layout(at[2])->imports.count; i++)
        __builtin_prefetch(at[2]->inputs[i]);
    if (end - at > 1) keel_chunk_foresee(at[1], errand);
    if (end - at > 4) keel_errand_add(errand, at[4], KEEL_CHUNK_HEAD);
    return at[end - at > 1];
}

static void settle_alone(keel_tree *tree, keel_chunk_list queue) {
    keel_desk_forget(tree->desks);
    for (keel_chunk **at = queue.items, **end = at + queue.count; at < end; at++) {
        if (!compute(*at, look_ahead(at, end, &tree->desks->errand), tree->desks))
            finish(tree, *at);
        keel_errand_finish(&tree->desks->errand);
    }
}

typedef struct {
    keel_tree *tree;
    keel_chunk **queue;
} sharing;

static void compute_share(void *context, size_t first, size_t end, unsigned thread) {
    const sharing *shared = context;
    keel_desk_forget(&shared->tree->desks[thread]);
    for (keel_chunk **at = shared->queue + first; at < shared->queue + end; at++) {
        const keel_chunk *next =
            look_ahead(at, shared->queue + end, &shared->tree->desks[thread].errand);
        if (!(*at)->table->calls_out && compute(*at, next, &shared->tree->desks[thread]))
            *at = NULL;
        keel_errand_finish(&shared->tree->desks[thread].errand);
    }
}

/* Chunks at one depth do not read each other, and they finish in the queue's order, so the result
 * is the same however many threads there are. */
static void settle_together(keel_tree *tree, keel_chunk_list queue) {
    const keel_desk *own = tree->desks;
    for (unsigned i = 1; i < tree->desk_count; i++) keel_desk_reserve(&tree->desks[i], own->room);
    keel_jobs_run(tree->jobs,
                  &(keel_job){"expressions and transforms", queue.count, CHUNKS_AT_A_TIME,
                              compute_share, &(sharing){tree, queue.items}});
    keel_desks_gather(tree);
    keel_desk_forget(tree->desks);
    for (size_t i = 0; i < queue.count; i++) {
        keel_chunk *chunk = queue.items[i];
        if (i + 4 < queue.count && queue.items[i + 4])
            keel_prefetch(queue.items[i + 4], KEEL_CHUNK_HEAD);
        if (chunk && !(chunk->table->calls_out && compute(chunk, chunk, tree->desks)))
            finish(tree, chunk);
    }
}

void keel_tree_evaluate(keel_tree *tree) {
    for (size_t depth = tree->shallowest_queued; tree->queued; depth++) {
        /* Settling queues deeper chunks, which may move the array of queues but not this queue. */
        keel_chunk_list queue = tree->queues.items[depth];
        tree->settlings++;
        if (tree->desk_count > 1 && queue.count >= CHUNKS_WORTH_SHARING) {
            settle_together(tree, queue);
        } else if (queue.count) {
            settle_alone(tree, queue);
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
