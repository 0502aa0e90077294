/* Where scopes keep their values. A table is a layout compiled for the types that its imports
 * have; its rows live in chunks of columns, each chunk at one depth of the tree. Edges run from
 * the chunk that holds a value to the chunks that read it, so a change reaches its readers a chunk
 * at a time. */
#ifndef KEEL_SCOPE_CHUNK_H
#define KEEL_SCOPE_CHUNK_H

#include "base/bits.h"
#include "scope/layout.h"

/* The type of a source whose formula did not compile. Its readers fail without a word more. */
enum { KEEL_BROKEN = 0xff };

typedef struct keel_column {
    uint32_t offset; /* Bytes per row before it. */
    uint32_t key;    /* What a hash of the tree makes of its name; 0 until then. */
    keel_program *program;
    bool reported; /* That it came out as NaN or infinity. */
} keel_column;

typedef struct keel_table {
    keel_layout *layout;
    uint8_t *types;       /* For each source: a keel_value_type, or KEEL_BROKEN. */
    keel_column *columns; /* For each slot. */
    uint64_t lately_read; /* Slots below 64 that the last chunk to settle read. */
    bool hushed;          /* It was compiled with its messages held back. */
    uint32_t extension_offset, scopes_offset, sources_offset, row_size;
    KEEL_ARRAY(keel_chunk *) chunks;
    KEEL_ARRAY(keel_chunk *) roomy; /* For each depth, a list of the chunks with a free row. */
    size_t row_count;               /* While it has rows, it holds a reference to its layout. */
} keel_table;

/* The rows of one chunk that take one import from one slot of another chunk. */
typedef struct keel_edge keel_edge;
struct keel_edge {
    keel_chunk *provider, *reader;
    uint32_t slot; /* The provider's slot_count stands for the row itself, as a parent. */
    uint32_t import;
    uint64_t rows;    /* The reader's. */
    uint64_t sources; /* The provider's rows that they read. */
    keel_edge *next_of_import;
    keel_edge *next_reader, **pointed_from;
};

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
    uint32_t capacity, depth;
    uint64_t live;
    uint64_t fresh;        /* Rows whose every formula is due. */
    uint64_t changed_bits; /* keel_source_bit of each source with changed rows. */
    uint64_t listened;     /* Rows with a listener to all their symbols. */
    uint64_t *changed;     /* For each source, the rows where it changed since the last settling. */
    uint64_t *detached; /* For each slot, the rows where a write has taken over from its formula. */
    keel_edge **inputs; /* For each import. */
    keel_edge **readers; /* For each slot, and then for the children. */
    void *extension;
    keel_chunk *next_roomy, *previous_roomy;
    uint32_t index;    /* In its table. */
    uint32_t queue_at; /* Its place in the queue for settling, plus one; or 0. */
    keel_chunk_sums sums;
};

/* About how much of a chunk comes before its columns. */
enum { KEEL_CHUNK_HEAD = 10 * KEEL_CACHE_LINE };

/* A row, or with a NULL chunk nothing. */
typedef struct keel_row {
    keel_chunk *chunk;
    unsigned index;
} keel_row;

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

/* The extension's row_size * capacity bytes. */
static inline void *keel_chunk_extra(const keel_chunk *chunk) {
    return keel_chunk_at(chunk, chunk->table->extension_offset);
}

/* For each row, its scope's slot in the tree. */
static inline uint32_t *keel_chunk_scopes(const keel_chunk *chunk) {
    return keel_chunk_at(chunk, chunk->table->scopes_offset);
}

/* For each row, the provider's row that it reads for this import. */
static inline uint8_t *keel_chunk_sources(const keel_chunk *chunk, size_t import) {
    return keel_chunk_at(chunk, chunk->table->sources_offset + import);
}

static inline keel_value_type keel_source_type(const keel_table *table, size_t source) {
    return table->types[source] == KEEL_BROKEN ? KEEL_NONE : (keel_value_type)table->types[source];
}

/* The table for these types of imports. If it is new, its formulas are compiled, and a name that
 * is missing is compared with those that are seen from `parent`. */
keel_table *keel_table_get(keel_layout *layout, const uint8_t *import_types, uint32_t parent);
void keel_table_free(keel_table *table);

/* A zeroed row, with every formula due. */
keel_row keel_row_take(keel_table *table, uint32_t depth);

/* Nothing may still read the row. */
void keel_row_give_back(keel_row row);
void keel_chunk_free(keel_chunk *chunk);

keel_value keel_row_get(keel_row row, size_t slot);

/* `value` has the slot's type. Its readers hear of it if it differs. */
void keel_row_set(keel_row row, size_t slot, keel_value value);

/* Notes that a source has changed in these rows, and queues the chunk for settling. */
void keel_chunk_mark(keel_chunk *chunk, size_t source, uint64_t rows);
void keel_chunk_refresh(keel_chunk *chunk, uint64_t rows);

/* Notes that the chunk's sums are out of date for these sources. */
void keel_chunk_outdate(keel_tree *tree, keel_chunk *chunk, uint64_t sources);

/* Makes `rows` take an import from a slot of `provider`, or from nowhere. */
void keel_chunk_link(keel_chunk *reader, size_t import, uint64_t rows, keel_row provider,
                     size_t slot);

/* The rows of an edge that read one of the provider's `sources`. */
uint64_t keel_edge_rows(const keel_edge *edge, uint64_t sources);

/* Where a row takes an import from; `slot` may be NULL. */
keel_row keel_row_provider(keel_row row, size_t import, size_t *slot);

/* What each read of a slot's formula gives in this row, as a uniform column. */
void keel_row_inputs(keel_row row, size_t slot, keel_columns *inputs);

/* Marks the readers of these rows of a slot. */
void keel_chunk_tell_readers(const keel_chunk *chunk, size_t slot, uint64_t rows);

/* Prefetches the columns that the last chunk of its table to settle used. */
void keel_chunk_prefetch(const keel_chunk *chunk);

/* Runs the formulas that are due. */
void keel_chunk_evaluate(keel_chunk *chunk);

#endif
