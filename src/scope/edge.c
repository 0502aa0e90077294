/* The edges from the chunks that hold values to the chunks that read them. */
#include "scope/tree.h"

#include <string.h>

static void set_aside(keel_tree *tree, keel_edges *edges) {
    keel_edges **spare = &tree->spare_edges[keel_lowest(edges->capacity)];
    edges->next_spare = *spare;
    *spare = edges;
}

static keel_edges *empty_edges(keel_tree *tree, uint32_t capacity) {
    keel_edges **spare = &tree->spare_edges[keel_lowest(capacity)], *edges = *spare;
    if (edges) {
        *spare = edges->next_spare;
    } else {
        edges = keel_arena_alloc(&tree->edges, 1, sizeof *edges + capacity * sizeof(keel_edge));
    }
    edges->count = 0;
    edges->capacity = capacity;
    return edges;
}

/* Returns its place. */
static uint32_t append(keel_tree *tree, keel_edges **list, keel_edge edge) {
    keel_edges *old = *list;
    if (!old || old->count == old->capacity) *list = empty_edges(tree, old ? old->capacity * 2 : 1);
    if (old && old != *list) {
        memcpy((*list)->items, old->items, old->count * sizeof edge);
        (*list)->count = old->count;
        set_aside(tree, old);
    }
    (*list)->items[(*list)->count] = edge;
    return (*list)->count++;
}

/* The last edge takes its place. Gives that one, whose twin must be told; or NULL. */
static const keel_edge *take_out(keel_tree *tree, keel_edges **list, uint32_t index) {
    keel_edges *edges = *list;
    edges->items[index] = edges->items[--edges->count];
    if (edges->count) return index < edges->count ? &edges->items[index] : NULL;
    set_aside(tree, edges);
    *list = NULL;
    return NULL;
}

static keel_edge *providers_copy(const keel_edge *input) {
    return &input->provider->readers[input->slot]->items[input->twin];
}

static void add_edge(keel_chunk *reader, size_t import, uint64_t rows, keel_row provider,
                     size_t slot) {
    keel_tree *tree = keel_chunk_layout(reader)->tree;
    keel_edges **inputs = &reader->inputs[import];
    keel_edge edge = {.reader = reader,
                      .import = (uint32_t)import,
                      .twin = *inputs ? (*inputs)->count : 0,
                      .rows = rows,
                      .sources = keel_bit(provider.index)};
    edge.twin = append(tree, &provider.chunk->readers[slot], edge);
    edge.provider = provider.chunk;
    edge.slot = (uint32_t)slot;
    append(tree, inputs, edge);
}

static void remove_edge(keel_chunk *reader, size_t import, uint32_t index) {
    keel_tree *tree = keel_chunk_layout(reader)->tree;
    const keel_edge gone = reader->inputs[import]->items[index];
    const keel_edge *moved = take_out(tree, &gone.provider->readers[gone.slot], gone.twin);
    if (moved) moved->reader->inputs[moved->import]->items[moved->twin].twin = gone.twin;
    moved = take_out(tree, &reader->inputs[import], index);
    if (moved) providers_copy(moved)->twin = index;
}

static void change_edge(keel_edge *input, uint64_t rows, uint64_t sources) {
    keel_edge *copy = providers_copy(input);
    copy->rows = input->rows = rows;
    copy->sources = input->sources = sources;
}

static void drop_rows(keel_chunk *reader, size_t import, uint64_t rows) {
    const uint8_t *source_of = keel_chunk_sources(reader, import);
    keel_edges *const *inputs = &reader->inputs[import];
    /* From the end, since the last edge takes the place of one that goes. */
    for (uint32_t i = *inputs ? (*inputs)->count : 0; rows && *inputs && i-- > 0;) {
        keel_edge *edge = &(*inputs)->items[i];
        if (!(edge->rows & rows)) continue;
        uint64_t left = edge->rows & ~rows,
                 sources = keel_is_single(edge->sources) ? edge->sources : 0;
        rows &= ~edge->rows;
        KEEL_EACH_BIT (row, sources ? 0 : left) sources |= keel_bit(source_of[row]);
        if (left) {
            change_edge(edge, left, sources);
        } else {
            remove_edge(reader, import, i);
        }
    }
}

void keel_chunk_link(keel_chunk *reader, size_t import, uint64_t rows, keel_row provider,
                     size_t slot) {
    drop_rows(reader, import, rows);
    if (!provider.chunk) return;
    uint8_t *sources = keel_chunk_sources(reader, import);
    KEEL_EACH_BIT (row, rows) sources[row] = (uint8_t)provider.index;
    keel_edges *inputs = reader->inputs[import];
    for (uint32_t i = 0; inputs && i < inputs->count; i++) {
        keel_edge *edge = &inputs->items[i];
        if (edge->provider != provider.chunk || edge->slot != slot) continue;
        change_edge(edge, edge->rows | rows, edge->sources | keel_bit(provider.index));
        return;
    }
    add_edge(reader, import, rows, provider, slot);
}

uint64_t keel_rows_reading(const keel_chunk *reader, size_t import, uint64_t rows,
                           uint64_t sources) {
    const uint8_t *source_of = keel_chunk_sources(reader, import);
    uint64_t reading = 0;
    KEEL_EACH_BIT (row, rows) reading |= (sources >> source_of[row] & 1) << row;
    return reading;
}

keel_row keel_row_provider(keel_row row, size_t import, size_t *slot) {
    KEEL_EACH_EDGE (edge, row.chunk->inputs[import]) {
        if (!(edge->rows & keel_bit(row.index))) continue;
        if (slot) *slot = edge->slot;
        return (keel_row){edge->provider, keel_chunk_sources(row.chunk, import)[row.index]};
    }
    return (keel_row){0};
}

void keel_chunk_tell_readers(const keel_chunk *chunk, size_t slot, uint64_t rows) {
    enum { AHEAD = 8 };
    KEEL_EACH_EDGE (edge, chunk->readers[slot]) {
        if (edge_end - edge > AHEAD) keel_prefetch(edge[AHEAD].reader, sizeof(keel_chunk));
        uint64_t reached = keel_reader_rows(edge, rows);
        if (reached)
            keel_chunk_mark(edge->reader, edge->reader->slot_count + edge->import, reached);
    }
}
