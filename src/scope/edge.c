/* The edges from the chunks that hold values to the chunks that read them. */
#include "scope/tree.h"

static keel_edge *add_edge(keel_chunk *reader, size_t import, keel_chunk *provider, size_t slot) {
    keel_tree *tree = keel_chunk_layout(reader)->tree;
    keel_edge *edge = tree->spare_edges;
    if (edge) {
        tree->spare_edges = edge->next_of_import;
    } else {
        edge = keel_arena_alloc(&tree->edges, 1, sizeof *edge);
    }
    *edge = (keel_edge){.provider = provider,
                        .reader = reader,
                        .slot = (uint32_t)slot,
                        .import = (uint32_t)import,
                        .next_of_import = reader->inputs[import],
                        .next_reader = provider->readers[slot],
                        .pointed_from = &provider->readers[slot]};
    if (edge->next_reader) edge->next_reader->pointed_from = &edge->next_reader;
    reader->inputs[import] = provider->readers[slot] = edge;
    return edge;
}

static void remove_edge(keel_edge **link) {
    keel_edge *edge = *link;
    keel_tree *tree = keel_chunk_layout(edge->reader)->tree;
    *link = edge->next_of_import;
    *edge->pointed_from = edge->next_reader;
    if (edge->next_reader) edge->next_reader->pointed_from = edge->pointed_from;
    edge->next_of_import = tree->spare_edges;
    tree->spare_edges = edge;
}

static void drop_rows(keel_edge *edge, uint64_t rows) {
    bool touched = edge->rows & rows;
    edge->rows &= ~rows;
    if (!touched || keel_is_single(edge->sources)) return;
    const uint8_t *sources = keel_chunk_sources(edge->reader, edge->import);
    edge->sources = 0;
    KEEL_EACH_BIT (row, edge->rows) edge->sources |= keel_bit(sources[row]);
}

void keel_chunk_link(keel_chunk *reader, size_t import, uint64_t rows, keel_row provider,
                     size_t slot) {
    keel_edge *joined = NULL;
    for (keel_edge **link = &reader->inputs[import]; *link;) {
        keel_edge *edge = *link;
        drop_rows(edge, rows);
        if (!edge->rows) {
            remove_edge(link);
            continue;
        }
        if (edge->provider == provider.chunk && edge->slot == slot) joined = edge;
        link = &edge->next_of_import;
    }
    if (!provider.chunk) return;
    if (!joined) joined = add_edge(reader, import, provider.chunk, slot);
    joined->rows |= rows;
    joined->sources |= keel_bit(provider.index);
    uint8_t *sources = keel_chunk_sources(reader, import);
    KEEL_EACH_BIT (row, rows) sources[row] = (uint8_t)provider.index;
}

uint64_t keel_edge_some_rows(const keel_edge *edge, uint64_t sources) {
    const uint8_t *source_of = keel_chunk_sources(edge->reader, edge->import);
    uint64_t rows = 0;
    KEEL_EACH_BIT (row, edge->rows) rows |= (sources >> source_of[row] & 1) << row;
    return rows;
}

keel_row keel_row_provider(keel_row row, size_t import, size_t *slot) {
    for (const keel_edge *edge = row.chunk->inputs[import]; edge; edge = edge->next_of_import) {
        if (!(edge->rows & keel_bit(row.index))) continue;
        if (slot) *slot = edge->slot;
        return (keel_row){edge->provider, keel_chunk_sources(row.chunk, import)[row.index]};
    }
    return (keel_row){0};
}

void keel_chunk_tell_readers(const keel_chunk *chunk, size_t slot, uint64_t rows) {
    for (const keel_edge *edge = chunk->readers[slot]; edge; edge = edge->next_reader) {
        uint64_t reached = keel_edge_rows(edge, rows);
        if (!reached) continue;
        keel_chunk_mark(edge->reader, keel_chunk_layout(edge->reader)->slot_count + edge->import,
                        reached);
    }
}
