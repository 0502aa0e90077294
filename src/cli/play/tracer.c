/* Each thread notes what it does in a journal of its own, with no lock. The engine's thread writes
 * them all out between frames, when no job is running and no span is being timed. */
#include "cli/play/tracer.h"

#include "base/diag.h"
#include "base/jobs.h"
#include "cli/play/costs.h"
#include "vfs/replace.h"

#include <inttypes.h>
#include <stdalign.h>

enum {
    FORMAT = 1,
    COSTLIEST_OF_A_FRAME = 8,
    COSTLIEST_OF_THE_RUN = 100,
    MOST_MEGABYTES = 256 /* An unpaced run would otherwise fill the disk, and then the viewer. */
};

typedef struct {
    alignas(KEEL_CACHE_LINE) KEEL_ARRAY(keel_span) spans;
    keel_arena names;
    keel_costs costs;
    uint64_t costs_end; /* Of the last slice on that track. */
    bool has_tracks;
} journal;

struct keel_tracer {
    keel_trace hooks;
    uint64_t began;
    const char *path;
    keel_output file;
    keel_text out;  /* What has yet to be written. Each event in it starts with a comma. */
    size_t written; /* Bytes. */
    uint64_t frames_left_out;
    keel_costs total;
    journal journals[KEEL_MOST_THREADS];
};

/* Each thread has two tracks. */
static unsigned track_of_spans(unsigned thread) { return thread * 2 + 1; }
static unsigned track_of_costs(unsigned thread) { return thread * 2 + 2; }

/* The inside of a JSON string. A file's name may be any bytes, so it is made into UTF-8. */
static void add_escaped(keel_text *out, const char *text) {
    while (*text) {
        uint32_t code = keel_utf8_next(&text);
        if (code < ' ' || code == '"' || code == '\\') {
            keel_text_format(out, "\\u%04" PRIx32, code);
        } else {
            keel_text_add_character(out, code);
        }
    }
}

/* By way of whole numbers, so that the locale has no say. */
static void add_microseconds(keel_text *out, const char *key, uint64_t nanoseconds) {
    keel_text_format(out, ",\"%s\":%" PRIu64 ".%03u", key, nanoseconds / 1000,
                     (unsigned)(nanoseconds % 1000));
}

/* Leaves the event open in its name. */
static void begin_slice(keel_tracer *tracer, unsigned track, const char *category, uint64_t began,
                        uint64_t length) {
    keel_text *out = &tracer->out;
    keel_text_format(out, ",\n{\"ph\":\"X\",\"pid\":1,\"tid\":%u,\"cat\":\"%s\"", track, category);
    add_microseconds(out, "ts", began - tracer->began);
    add_microseconds(out, "dur", length);
    keel_text_add(out, ",\"name\":\"");
}

static void add_span(keel_tracer *tracer, const keel_span *span) {
    static const char *const categories[] = {
        [KEEL_TRACE_FRAME] = "frame",   [KEEL_TRACE_STAGE] = "stage",
        [KEEL_TRACE_STEP] = "step",     [KEEL_TRACE_COMPONENT] = "component",
        [KEEL_TRACE_PLUGIN] = "plugin", [KEEL_TRACE_JOB] = "job"};
    begin_slice(tracer, track_of_spans(span->thread), categories[span->kind], span->began,
                span->ended - span->began);
    add_escaped(&tracer->out, span->name);
    keel_text_add(&tracer->out, "\"}");
}

/* Leaves the object open. */
static void add_particulars(keel_text *out, const keel_cost *cost) {
    keel_text_add(out, "{\"file\":\"");
    add_escaped(out, cost->file);
    keel_text_format(out, "\",\"line\":%" PRIu32 ",\"column\":%" PRIu32 ",\"field\":\"", cost->line,
                     cost->column);
    add_escaped(out, cost->what);
    keel_text_format(out, "\",\"rows\":%" PRIu64, cost->rows);
}

/* An expression runs in thousands of short pieces, so its slice is their sum. One thread's sums,
 * laid end to end, fit in the frame, unless they ran between frames. */
static void add_costliest(keel_tracer *tracer, unsigned thread, uint64_t frame_began) {
    journal *own = &tracer->journals[thread];
    keel_costs *costs = &own->costs;
    own->costs_end = KEEL_MAX(own->costs_end, frame_began);
    keel_text *out = &tracer->out;
    keel_costs_rank(costs);
    for (size_t i = 0; i < KEEL_MIN(costs->spent.count, (size_t)COSTLIEST_OF_A_FRAME); i++) {
        const keel_cost *cost = costs->spent.items[i];
        begin_slice(tracer, track_of_costs(thread), "expression", own->costs_end,
                    cost->nanoseconds);
        add_escaped(out, cost->file);
        if (*cost->file) keel_text_format(out, ":%" PRIu32 " ", cost->line);
        add_escaped(out, cost->what);
        keel_text_add(out, "\",\"args\":");
        add_particulars(out, cost);
        keel_text_add(out, "}}");
        own->costs_end += cost->nanoseconds;
    }
}

static void name_track(keel_text *out, unsigned track, unsigned thread, const char *suffix) {
    keel_text_format(out, ",\n{\"ph\":\"M\",\"pid\":1,\"tid\":%u,\"name\":\"thread_name\",", track);
    if (thread) {
        keel_text_format(out, "\"args\":{\"name\":\"worker %u%s\"}}", thread, suffix);
    } else {
        keel_text_format(out, "\"args\":{\"name\":\"engine%s\"}}", suffix);
    }
}

/* Viewers nest spans that start together in the order given, so the outer comes first. */
static int by_start(const void *left, const void *right) {
    const keel_span *a = left, *b = right;
    if (a->began != b->began) return a->began < b->began ? -1 : 1;
    return (a->ended < b->ended) - (a->ended > b->ended);
}

static void add_journal(keel_tracer *tracer, unsigned thread, uint64_t frame_began) {
    journal *own = &tracer->journals[thread];
    if (!own->has_tracks) {
        name_track(&tracer->out, track_of_spans(thread), thread, "");
        name_track(&tracer->out, track_of_costs(thread), thread, ": expressions");
        own->has_tracks = true;
    }
    if (own->spans.count) qsort(own->spans.items, own->spans.count, sizeof(keel_span), by_start);
    for (size_t i = 0; i < own->spans.count; i++) add_span(tracer, &own->spans.items[i]);
    add_costliest(tracer, thread, frame_began);
}

static void write_out(keel_tracer *tracer) {
    keel_text *out = &tracer->out;
    keel_output_write(&tracer->file, out->bytes, out->size);
    keel_output_show(&tracer->file);
    tracer->written += out->size;
    keel_text_cut(out, 0);
}

/* Returns whether the file had room for them. */
static bool empty_journals(keel_tracer *tracer, uint64_t frame_began) {
    bool has_room = tracer->written < (size_t)MOST_MEGABYTES << 20;
    for (unsigned thread = 0; thread < KEEL_MOST_THREADS; thread++) {
        journal *own = &tracer->journals[thread];
        if (!own->spans.count && !own->costs.spent.count) continue;
        if (has_room) add_journal(tracer, thread, frame_began);
        keel_costs_clear_into(&own->costs, &tracer->total);
        own->spans.count = 0;
        keel_arena_reset(&own->names);
    }
    write_out(tracer);
    return has_room;
}

static void hear_span(keel_trace *hooks, const keel_span *span) {
    keel_tracer *tracer = (keel_tracer *)hooks;
    journal *own = &tracer->journals[span->thread];
    KEEL_PUSH(own->spans, *span);
    KEEL_LAST(own->spans).name = keel_arena_text(&own->names, span->name);
    if (span->kind == KEEL_TRACE_FRAME && tracer->file.path)
        tracer->frames_left_out += !empty_journals(tracer, span->began);
}

static void hear_expression(keel_trace *hooks, unsigned thread, keel_location where,
                            const char *what, size_t rows, uint64_t nanoseconds) {
    keel_tracer *tracer = (keel_tracer *)hooks;
    const char *file = where.source ? where.source->path : "";
    keel_costs_add(&tracer->journals[thread].costs,
                   &(keel_cost){file, what, where.line, where.column, rows, nanoseconds});
}

keel_tracer *keel_tracer_create(void) {
    keel_tracer *tracer = keel_alloc_aligned(sizeof *tracer);
    tracer->hooks = (keel_trace){hear_span, hear_expression};
    tracer->began = keel_nanoseconds();
    return tracer;
}

keel_trace *keel_tracer_hooks(keel_tracer *tracer) { return tracer ? &tracer->hooks : NULL; }

bool keel_tracer_open(keel_tracer *tracer, const char *path, keel_diag *diag) {
    tracer->path = path;
    if (!keel_output_open(&tracer->file, path, 0)) return keel_output_close(&tracer->file, diag);
    keel_text_add(&tracer->out, "{\"traceEvents\":[\n{\"ph\":\"M\",\"pid\":1,\"tid\":1,"
                                "\"name\":\"process_name\",\"args\":{\"name\":\"keel\"}}");
    keel_trace_span(&tracer->hooks, KEEL_TRACE_FRAME, "start", 0, tracer->began);
    return true;
}

void keel_tracer_give_way(keel_tracer *tracer) {
    if (tracer) tracer->file.gives_way = true;
}

static void add_totals(keel_tracer *tracer) {
    keel_text *out = &tracer->out;
    keel_costs *total = &tracer->total;
    keel_text_format(
        out, "\n],\n\"otherData\":{\"format\":%d,\"frames_left_out\":%" PRIu64 ",\"expressions\":[",
        FORMAT, tracer->frames_left_out);
    keel_costs_rank(total);
    for (size_t i = 0; i < KEEL_MIN(total->spent.count, (size_t)COSTLIEST_OF_THE_RUN); i++) {
        keel_text_add(out, i ? ",\n" : "\n");
        add_particulars(out, total->spent.items[i]);
        add_microseconds(out, "microseconds", total->spent.items[i]->nanoseconds);
        keel_text_add(out, "}");
    }
    keel_text_add(out, "\n]}}\n");
}

static bool end_file(keel_tracer *tracer, keel_diag *diag) {
    empty_journals(tracer, keel_nanoseconds());
    add_totals(tracer);
    write_out(tracer);
    if (!keel_output_close(&tracer->file, diag)) return false;
    if (tracer->frames_left_out) {
        keel_report(diag, KEEL_WARNING, KEEL_IN_FILE(tracer->path),
                    "it reached %d MB, so its last %" PRIu64 " frames are only in its totals; "
                    "trace a shorter run, or start from a save with --load",
                    MOST_MEGABYTES, tracer->frames_left_out);
    }
    return true;
}

bool keel_tracer_close(keel_tracer *tracer, keel_diag *diag) {
    if (!tracer) return true;
    bool written = !tracer->file.path || end_file(tracer, diag);
    for (journal *own = tracer->journals; own < tracer->journals + KEEL_MOST_THREADS; own++) {
        KEEL_ARRAY_FREE(own->spans);
        keel_arena_free(&own->names);
        keel_costs_free(&own->costs);
    }
    keel_costs_free(&tracer->total);
    keel_text_free(&tracer->out);
    free(tracer);
    return written;
}
