/* What a root context shares with those nested in it.
 *
 * Any callback may remove anything. So each call that can reach one lies between keel_wiring_enter
 * and keel_wiring_leave, and no record is freed, nor any context torn down, until the outermost
 * leave. Code that has made a callback need only look at the flags of the records it holds. */
#ifndef KEEL_WIRE_WIRING_H
#define KEEL_WIRE_WIRING_H

#include "base/array.h"
#include "base/map.h"
#include "wire/ring.h"

#include <keel/wire.h>

enum { KEEL_WIRE_DEEPEST = 100 };

/* The site of the public call that this is written in. */
#define KEEL_THIS_CALL ((keel_site){.call = __func__})

typedef struct keel_wiring {
    unsigned depth; /* Of the calls in progress. */
    unsigned limit; /* KEEL_WIRE_DEEPEST; 0 while a runaway recursion unwinds. */
    bool untidy;    /* The outermost leave has work to do. */
    size_t bridges;
    uint64_t serial;   /* Orders listeners, views, runs and checks. */
    uint64_t revision; /* Counts the changes to what a key gives. */

    keel_command_id command; /* It is executing while `depth` is `command_depth`. */
    unsigned command_depth;
    KEEL_ARRAY(struct keel_command_run *) runs, spare_runs, ended_runs;

    keel_diag *diag;
    keel_tree *tree;
    keel_map members;       /* By the address of their object. */
    keel_map subscriptions; /* By channel, function and owner. */
    keel_map attached;      /* Contexts, by scope. */
    keel_map views;         /* The newest view of each scope. */
    keel_map names;

    void (*forget)(void *user, void *owner);
    void *forget_user;
    void *host;

    struct keel_resumption *resumption; /* While a record is being restored. */
    unsigned constructing;              /* How many `construct`s are running. */
    bool hushed; /* One is running for a restored object, whose listeners the record has. */
    keel_arena restored_values;

    KEEL_ARRAY(keel_context *) contexts; /* The destroyed ones too. */
    keel_ring gone;                      /* Those, the oldest first. */
    size_t gone_count;
    KEEL_ARRAY(keel_context *) doomed;
    KEEL_ARRAY(struct keel_channel *) sparse_channels;
    KEEL_ARRAY(void *) garbage;
} keel_wiring;

keel_wiring *keel_wiring_create(keel_diag *diag);
void keel_wiring_destroy(keel_wiring *wiring);

/* Reports an error at the site, naming its call. `wiring` may be NULL. */
void keel_wiring_error(const keel_wiring *wiring, keel_site site, const char *format, ...)
    KEEL_PRINTF(3) __attribute__((cold));

/* The same, and is false. */
#define KEEL_MISUSE(wiring, site, ...) (keel_wiring_error(wiring, site, __VA_ARGS__), false)

/* Reports that `what` is bound at `site` and was already at `first`. */
void keel_wiring_duplicate(const keel_wiring *wiring, keel_site site, const char *what,
                           keel_site first);

/* A copy that lasts as long as the wiring; equal names share one. NULL gives NULL. */
const char *keel_wiring_name(keel_wiring *wiring, const char *name);
keel_site keel_wiring_site(keel_wiring *wiring, keel_site site);

void keel_wiring_tidy(keel_wiring *wiring);
void keel_wiring_overflow(keel_wiring *wiring, const char *call, const keel_type *type)
    __attribute__((cold));

/* Whether a call about `type` may nest one deeper; if not, says so. */
static inline bool keel_wiring_has_room(keel_wiring *wiring, const char *call,
                                        const keel_type *type) {
    if (wiring->depth < wiring->limit) return true;
    keel_wiring_overflow(wiring, call, type);
    return false;
}

static inline void keel_wiring_enter(keel_wiring *wiring) { wiring->depth++; }

static inline void keel_wiring_leave(keel_wiring *wiring) {
    if (--wiring->depth == 0 && wiring->untidy) keel_wiring_tidy(wiring);
}

/* Frees a block at the outermost leave. */
void keel_wiring_free_later(keel_wiring *wiring, void *block);

#endif
