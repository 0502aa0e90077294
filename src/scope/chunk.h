/* Where scopes keep their values. A table is a layout compiled for the types that its imports
 * have; its rows live in chunks of columns, each chunk at one depth of the tree. Edges run from
 * the chunk that holds a value to the chunks that read it, so a change reaches its readers a chunk
 * at a time. */
#ifndef KEEL_SCOPE_CHUNK_H
#define KEEL_SCOPE_CHUNK_H

#include "base/bits.h"
#include "base/slabs.h"
#include "scope/layout.h"

/* The type of a source whose formula did not compile. Its readers fail without a word more. */
enum { KEEL_BROKEN = 0xff };

struct keel_desk;

typedef struct keel_column {
    uint32_t offset;       /* Bytes per row before it. */
    uint32_t key;          /* What a hash of the tree makes of its name; 0 until then. */
    keel_program *program; /* NULL if it has no formula, or that did not compile. */
    uint8_t width, storage;
    bool evaluated; /* It has a program, which the tree runs. */
    bool reported;  /* That it came out as NaN or infinity. */
} keel_column;

/* What a change to one source may lead to. */
typedef struct keel_wake {
    uint64_t formulas; /* By their places in the layout's order, which share bits as sources do. */
    uint64_t words;    /* Which of a row's first 64 words of four bytes they use. */
} keel_wake;

typedef struct keel_table {
    keel_layout *layout;
    uint8_t *types;       /* For each source: a keel_value_type, or KEEL_BROKEN. */
    keel_column *columns; /* For each slot. */
    keel_wake *wakes;     /* For each keel_source_bit. */
    bool calls_out;       /* One of its programs does. */
    bool hushed;          /* It was compiled with its messages held back. */
    uint32_t extension_offset, scopes_offset, row_size;
    KEEL_ARRAY(keel_chunk *) chunks;
    keel_slabs slabs;               /* Its chunks come from these once it is large. */
    KEEL_ARRAY(keel_chunk *) roomy; /* For each depth, a list of the chunks with a free row. */
    size_t row_count;               /* While it has rows, it holds a reference to its layout. */
} keel_table;

/* The rows of one chunk that take one import from one slot of another chunk. Each end has a copy,
 * which names the other end, so that both go through their edges in one sweep of memory. */
typedef struct keel_edge {
    union {
        keel_chunk *provider, *reader;
    };
    union {
        uint32_t slot; /* The provider's slot_count stands for the row itself, as a parent. */
        uint32_t import;
    };
    uint32_t twin;    /* The place of the other copy. */
    uint64_t rows;    /* The reader's. */
    uint64_t sources; /* The provider's rows that they read. */
} keel_edge;

/* Never empty: NULL stands for none. */
typedef struct keel_edges {
    union {
        struct {
            uint32_t count, capacity;
        };
        struct keel_edges *next_spare;
    };
    keel_edge items[];
} keel_edges;

/* NOLINTBEGIN(bugprone-macro-parentheses): `edge` is declared here. */
#define KEEL_EACH_EDGE(edge, edges)                                         \
    for (const keel_edge *edge = (edges) ? (edges)->items : NULL,           \
                         *edge##_end = edge ? edge + (edges)->count : NULL; \
         edge != edge##_end; edge++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* What a hash of the tree keeps of a chunk, so as not to read it all again. Sources are sets of
 * keel_source_bit. */
typedef struct keel_chunk_sums {
    uint64_t changed; /* The sources that have since then; all of them if its rows have. */
    uint64_t lively;  /* The sources that `moving` covers. `steady` has the rest. */
    uint64_t nodes;   /* Those that hold nodes, whose paths may change. */
    uint32_t steady, moving;
    uint32_t stale_at; /* Its place in the tree's `sums.stale`, plus one; or 0. */
    bool ignored;
} keel_chunk_sums;

struct keel_chunk {
    keel_table *table;
    char *data;
    uint16_t capacity;
    bool follows_parent; /* As its extension does. */
    bool in_slab;
    uint32_t depth, slot_count; /* The second is its layout's. */
    uint32_t queue_at;          /* Its place in the queue for settling, plus one; or 0. */
    uint64_t live;
    uint64_t fresh;        /* Rows whose every formula is due. */
    uint64_t changed_bits; /* keel_source_bit of each source with changed rows. */
    uint64_t written;      /* keel_part_bit of each component that has ever been other than 0. */
    uint64_t listened;     /* Rows with a listener to all their symbols. */
    uint64_t *changed;     /* For each source, the rows where it changed since the last settling. */
    uint64_t *detached; /* For each slot, the rows where a write has taken over from its formula. */
    keel_edges **inputs;  /* For each import. */
    keel_edges **readers; /* For each slot, and then for the children. */
    keel_chunk *next_roomy, *previous_roomy;
    uint32_t index; /* In its table. */
    keel_chunk_sums sums;
};

/* Only the components of the first 16 slots have one. */
static inline uint64_t keel_part_bit(size_t slot, size_t component) {
    return slot < 16 ? keel_bit(slot * 4 + component) : 0;
}

/* About how much of a chunk comes before its columns. */
enum { KEEL_CHUNK_HEAD = 16 * KEEL_CACHE_LINE };

/* A row, or with a NULL chunk nothing. */
typedef struct keel_row {
    keel_chunk *chunk;
    unsigned index;
} keel_row;

typedef struct keel_rows {
    keel_chunk *chunk;
    uint64_t set;
} keel_rows;

static inline keel_layout *keel_chunk_layout(const keel_chunk *chunk) {
    return chunk->table->layout;
}

static inline void *keel_chunk_at(const keel_chunk *chunk, size_t offset) {
    return chunk->data + offset * chunk->capacity;
}

/* A slot's components follow each other, `capacity` items apart. */
static inline void *keel_chunk_column(const keel_chunk *chunk, size_t slot) {
    return keel_chunk_at(chunk, chunk->table->columns[slot].offset);
}

/* The extension's chunk_size bytes. */
static inline void *keel_chunk_own(const keel_chunk *chunk) { return (void *)(chunk + 1); }

/* The extension's row_size * capacity bytes. */
static inline void *keel_chunk_extra(const keel_chunk *chunk) {
    return keel_chunk_at(chunk, chunk->table->extension_offset);
}

/* For each row, its scope's slot in the tree. */
static inline uint32_t *keel_chunk_scopes(const keel_chunk *chunk) {
    return keel_chunk_at(chunk, chunk->table->scopes_offset);
}

/* For each row, the provider's row that it reads for this import. These come just before the
 * columns. */
static inline uint8_t *keel_chunk_sources(const keel_chunk *chunk, size_t import) {
    return (uint8_t *)chunk->data - (import + 1) * chunk->capacity;
}

static inline keel_value_type keel_source_type(const keel_table *table, size_t source) {
    return table->types[source] == KEEL_BROKEN ? KEEL_NONE : (keel_value_type)table->types[source];
}

/* The table for these types of imports. If it is new, its formulas are compiled, and a name that
 * is missing is compared with those that are seen from `parent`. */
keel_table *keel_table_get(keel_layout *layout, const uint8_t *import_types, uint32_t parent);
void keel_table_free(keel_table *table);

/* From 1 to `most` zeroed rows, with every formula due. */
keel_rows keel_rows_take(keel_table *table, uint32_t depth, uint32_t most);

/* Gives a slot of rows that have just been taken its first value, which has the slot's type. */
void keel_rows_fill(keel_rows rows, size_t slot, const keel_value *value);

/* Nothing may still read the row. */
void keel_row_give_back(keel_row row);
void keel_chunk_free(keel_chunk *chunk);

keel_value keel_row_get(keel_row row, size_t slot);

/* `value` has the slot's type. Its readers hear of it if it differs. */
void keel_row_set(keel_row row, size_t slot, keel_value value);

/* Has it settled next time. It must not be queued already. */
void keel_chunk_queue(keel_chunk *chunk);

/* Notes that a source has changed in these rows, and queues the chunk for settling. */
static inline void keel_chunk_mark(keel_chunk *chunk, size_t source, uint64_t rows) {
    chunk->changed[source] |= rows;
    chunk->changed_bits |= keel_source_bit(source);
    if (!chunk->queue_at) keel_chunk_queue(chunk);
}

void keel_chunk_refresh(keel_chunk *chunk, uint64_t rows);

/* Notes that the chunk's sums are out of date for these sources. */
void keel_chunk_outdate(keel_tree *tree, keel_chunk *chunk, uint64_t sources);

/* Makes `rows` take an import from a slot of `provider`, or from nowhere. */
void keel_chunk_link(keel_chunk *reader, size_t import, uint64_t rows, keel_row provider,
                     size_t slot);

/* Those of `rows` that take an import from one of `sources`, in whichever chunk. */
uint64_t keel_rows_reading(const keel_chunk *reader, size_t import, uint64_t rows,
                           uint64_t sources);

/* The same for an edge's rows, quickly where that is all or none. */
static inline uint64_t keel_edge_rows(const keel_edge *edge, const keel_chunk *reader,
                                      size_t import, uint64_t sources) {
    if (!(edge->sources & sources)) return 0;
    return edge->sources & ~sources ? keel_rows_reading(reader, import, edge->rows, sources)
                                    : edge->rows;
}

/* The same for the provider's copy. */
static inline uint64_t keel_reader_rows(const keel_edge *edge, uint64_t sources) {
    return keel_edge_rows(edge, edge->reader, edge->import, sources);
}

/* Where a row takes an import from; `slot` may be NULL. */
keel_row keel_row_provider(keel_row row, size_t import, size_t *slot);

/* What each read of a slot's formula gives in this row, as a uniform column. */
void keel_row_inputs(keel_row row, size_t slot, keel_columns *inputs);

/* Marks the readers of these rows of a slot. */
void keel_chunk_tell_readers(const keel_chunk *chunk, size_t slot, uint64_t rows);

/* Lists the columns that settling it will use. */
void keel_chunk_foresee(const keel_chunk *chunk, keel_errand *errand);

/* Runs the formulas that are due. It writes only to the chunk and the desk. */
void keel_chunk_evaluate(keel_chunk *chunk, struct keel_desk *desk, const keel_chunk *next);

#endif
