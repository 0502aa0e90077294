/* Gives each component its turn in a tick. */
#include "scene/world.h"

enum { DATA_AHEAD = 8, MOST_PREFETCHED = 512 };

/* Nodes that were made together have neighbouring rows, and this many share a cache line. */
enum { ROWS_TO_A_LINE = KEEL_CACHE_LINE / sizeof(float) };

/* Most ticks move their node. Its chunk's head is needed to find its columns, so comes first. */
static void prefetch_nodes(const keel_tree *tree, const keel_ticker *tickers, size_t left) {
    enum { HEAD_AHEAD = 3 * ROWS_TO_A_LINE, POSE_AHEAD = 2 * ROWS_TO_A_LINE };
    if (left <= HEAD_AHEAD || !tickers[HEAD_AHEAD].data || !tickers[POSE_AHEAD].data) return;
    keel_prefetch(keel_seat_at(tree, tickers[HEAD_AHEAD].node.slot)->chunk, KEEL_CHUNK_HEAD);
    keel_row row = keel_row_at(tree, tickers[POSE_AHEAD].node.slot);
    for (size_t slot = KEEL_POSITION; slot <= KEEL_ROTATION; slot++) {
        const float *x = (const float *)keel_chunk_column(row.chunk, slot) + row.index;
        for (size_t axis = 0; axis < 3; axis++) keel_prefetch(x + axis * row.chunk->capacity, 1);
    }
}

/* What is injected may be taken away again, so a component with such fields is always looked at. */
static keel_ticker find_ticker(const keel_world *world, keel_pool *pool, size_t index, bool late) {
    const keel_component *component = pool->live.items[index];
    bool is_new = component->made_tick == world->clock.tick;
    if ((is_new && !late) || !keel_life_is_active(world, component)) return (keel_ticker){0};
    keel_ticker ticker = {component->data, component->node};
    if (!is_new && !world->catalog->components.items[component->kind].injected.count)
        pool->tickers.items[index] = ticker;
    return ticker;
}

/* Nothing is removed meanwhile, and one that is spawned waits for the next turn. */
static void tick_kind(keel_world *world, keel_pool *pool, const keel_component_kind *kind,
                      bool late) {
    keel_component_fn *tick = late ? kind->late_tick : kind->tick;
    if (!tick || !pool->live.count) return;
    uint64_t began = keel_trace_now(world->trace);
    size_t size = KEEL_MIN(kind->type->size, (size_t)MOST_PREFETCHED);
    for (size_t i = 0, count = pool->live.count; i < count; i++) {
        const keel_ticker *tickers = pool->tickers.items + i;
        if (i % ROWS_TO_A_LINE == 0) prefetch_nodes(world->tree, tickers, count - i);
        if (size > KEEL_CACHE_LINE && i + DATA_AHEAD < count)
            keel_prefetch(tickers[DATA_AHEAD].data, size);
        keel_ticker ticker = tickers->data ? *tickers : find_ticker(world, pool, i, late);
        if (ticker.data) tick(world, ticker.node, ticker.data);
    }
    keel_trace_span(world->trace, KEEL_TRACE_COMPONENT, kind->type->name, 0, began);
}

void keel_life_tick(keel_world *world, bool late) {
    world->life.busy++;
    for (size_t k = 0; k < world->pools.count; k++)
        tick_kind(world, &world->pools.items[k], &world->catalog->components.items[k], late);
    world->life.busy--;
}
