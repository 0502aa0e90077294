/* Fills a batch's buffer when a render system asks, on several threads if it is large. */
#include "scene/world.h"

enum { CHUNKS_WORTH_SHARING = 1024, CHUNKS_AT_A_TIME = 64 };

static const float *tint_column(const keel_chunk *chunk, const keel_look_part *part, int value) {
    int slot = keel_layout_find(keel_chunk_layout(chunk), KEEL_ROLE_FIELD, part->tint_slots[value]);
    return slot == KEEL_NO_SLOT ? NULL : keel_chunk_column(chunk, (size_t)slot);
}

static void read_tints(const keel_cull_job *job, keel_tint *tints) {
    const float *color = tint_column(job->chunk, job->part, KEEL_TINT_COLOR);
    const float *roughness = tint_column(job->chunk, job->part, KEEL_TINT_ROUGHNESS);
    const float *metallic = tint_column(job->chunk, job->part, KEEL_TINT_METALLIC);
    KEEL_EACH_BIT (row, job->rows) {
        tints[row] = job->part->tint;
        for (size_t c = 0; color && c < 4; c++)
            tints[row].color[c] = keel_tint_byte(color[c * job->chunk->capacity + row]);
        if (roughness) tints[row].roughness = keel_tint_level(roughness[row]);
        if (metallic) tints[row].metallic = keel_tint_level(metallic[row]);
        if (keel_nodes_of(job->chunk)->has_values)
            tints[row].values = keel_values_of_row(job->part, job->chunk, row);
    }
}

/* `out` may be NULL. */
static uint64_t cull(keel_cull_job *job, keel_instance *out) {
    keel_tint tints[KEEL_CHUNK_ROWS];
    keel_instance unwanted[KEEL_CHUNK_ROWS];
    if (out && keel_nodes_of(job->chunk)->has_tints) {
        read_tints(job, tints);
        job->tints = tints;
    }
    uint64_t seen = job->part->look->puppet ? keel_cull_posed(job, out ? out : unwanted)
                                            : job->culling->world->cull->cull(job, out);
    job->tints = NULL;
    return seen;
}

uint64_t keel_rows_in_view(const keel_culling *culling, const keel_look_part *part,
                           const keel_chunk *chunk, uint64_t rows) {
    return cull(&(keel_cull_job){culling, part, chunk, chunk, rows, KEEL_ALL_PLANES, NULL}, NULL);
}

typedef struct {
    const keel_culling *culling;
    const keel_look_part *part;
    keel_chunk *const *chunks;
    bool mirrored; /* Of the rows that are wanted. */
    keel_prospect *prospects;
    keel_instance *out;
} filling;

static keel_cull_job job_for(const filling *f, size_t index, size_t end) {
    const keel_prospect *own = &f->prospects[index];
    if (index + 3 < end) keel_prefetch_nodes(own[3].chunk);
    return (keel_cull_job){f->culling, f->part,     own->chunk, own[index + 1 < end].chunk,
                           own->rows,  own->planes, NULL};
}

static size_t write_run(const filling *f, size_t first, size_t end, keel_instance *out) {
    size_t count = 0;
    for (size_t i = first; i < end; i++) {
        keel_cull_job job = job_for(f, i, end);
        count += keel_count_bits(cull(&job, out + count));
    }
    return count;
}

static size_t survey(const filling *f, size_t first, size_t end) {
    return f->culling->world->cull->survey(f->culling, f->part, f->chunks + first, end - first,
                                           f->mirrored, f->prospects + first);
}

/* Leaves a prospect for each chunk, with just the rows that are in view. */
static void decide_share(void *context, size_t first, size_t end, unsigned thread) {
    (void)thread;
    const filling *f = context;
    size_t found = first + survey(f, first, end);
    for (size_t i = first; i < found; i++) {
        keel_prospect *prospect = &f->prospects[i];
        if (!prospect->planes) continue;
        keel_cull_job job = job_for(f, i, i + 1);
        prospect->rows = cull(&job, NULL);
        prospect->planes = 0;
    }
    for (size_t i = found; i < end; i++) f->prospects[i].rows = 0;
}

static void write_share(void *context, size_t first, size_t end, unsigned thread) {
    (void)thread;
    const filling *f = context;
    write_run(f, first, end, f->out + f->prospects[first].first);
}

/* Counting first gives each thread its place, so instances come in the order that one gives. */
static size_t write_together(filling *f, size_t chunk_count) {
    keel_jobs *jobs = f->culling->world->tree->jobs;
    keel_jobs_run(jobs, &(keel_job){"culling", chunk_count, CHUNKS_AT_A_TIME, decide_share, f});
    uint32_t total = 0;
    size_t count = 0;
    for (size_t i = 0; i < chunk_count; i++) {
        if (!f->prospects[i].rows) continue;
        f->prospects[i].first = total;
        total += keel_count_bits(f->prospects[i].rows);
        f->prospects[count++] = f->prospects[i];
    }
    keel_jobs_run(jobs, &(keel_job){"instances", count, CHUNKS_AT_A_TIME, write_share, f});
    return total;
}

size_t keel_fill_part(const keel_culling *culling, const keel_look_part *part, int list,
                      bool mirrored, keel_instance *out) {
    keel_world *world = culling->world;
    const keel_chunk_list *chunks = &part->look->lists[list].chunks;
    if (!chunks->count) return 0;
    /* It takes in what a shader may move into view. */
    keel_culling widened = *culling;
    for (int i = 0; i < KEEL_PLANES; i++) widened.planes[i][3] += part->coat.reach;
    filling f = {&widened,
                 part,
                 chunks->items,
                 mirrored != part->mirrored,
                 KEEL_RESERVE(world->prospects, chunks->capacity),
                 out};
    if (chunks->count >= CHUNKS_WORTH_SHARING && keel_jobs_threads(world->tree->jobs) > 1)
        return write_together(&f, chunks->count);
    return write_run(&f, 0, survey(&f, 0, chunks->count), out);
}
