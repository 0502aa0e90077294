/* Gives each component its turn in a tick. */
#include "scene/world.h"

enum { MOST_PREFETCHED = 256 };

/* Nodes that were made together have neighbouring rows, and this many share a cache line. */
enum { ROWS_TO_A_LINE = KEEL_CACHE_LINE / sizeof(float) };

/* Most ticks move their node. Its chunk's head is needed to find its columns, so comes first. */
static void prefetch_nodes(const keel_tree *tree, const keel_ticker *tickers, size_t left) {
    enum { HEAD_AHEAD = 3 * ROWS_TO_A_LINE, POSE_AHEAD = 2 * ROWS_TO_A_LINE };
    if (left <= HEAD_AHEAD || !tickers[HEAD_AHEAD].data || !tickers[POSE_AHEAD].data) return;
    keel_prefetch(keel_seat_at(tree, tickers[HEAD_AHEAD].node.slot)->chunk, KEEL_CHUNK_HEAD);
    keel_row row = keel_row_at(tree, tickers[POSE_AHEAD].node.slot);
    const float *x = keel_pose_column(row.chunk, KEEL_POSITION, 0) + row.index;
#pragma GCC unroll 6
    for (size_t column = 0; column < 6; column++)
        keel_prefetch(x + column * row.chunk->capacity, 1);
}

/* The processor foresees small structs by itself. */
static void prefetch_data(const keel_ticker *tickers, size_t left, size_t size) {
    for (size_t i = ROWS_TO_A_LINE; i < KEEL_MIN(left, (size_t)2 * ROWS_TO_A_LINE); i++)
        keel_prefetch(tickers[i].data, size);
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
    for (size_t i = 0, count = pool->live.count; i < count;) {
        prefetch_nodes(world->tree, pool->tickers.items + i, count - i);
        if (size > KEEL_CACHE_LINE) prefetch_data(pool->tickers.items + i, count - i, size);
        for (size_t end = KEEL_MIN(i + ROWS_TO_A_LINE, count); i < end; i++) {
            keel_ticker ticker = pool->tickers.items[i];
            if (!ticker.data) ticker = find_ticker(world, pool, i, late);
            if (ticker.data) tick(world, ticker.node, ticker.data);
        }
    }
    keel_trace_span(world->trace, KEEL_TRACE_COMPONENT, kind->type->name, 0, began);
}

void keel_life_tick(keel_world *world, bool late) {
    world->life.busy++;
    for (size_t k = 0; k < world->pools.count; k++)
        tick_kind(world, &world->pools.items[k], &world->catalog->components.items[k], late);
    world->life.busy--;
}
