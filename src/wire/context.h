/* A context's insides. */
#ifndef KEEL_WIRE_CONTEXT_H
#define KEEL_WIRE_CONTEXT_H

#include "wire/channel.h"

typedef enum keel_context_phase {
    KEEL_CONTEXT_NEW,
    KEEL_CONTEXT_STARTING,
    KEEL_CONTEXT_STARTED,
    KEEL_CONTEXT_CLOSING, /* It serves the callbacks of its teardown, but begins nothing new. */
    KEEL_CONTEXT_GONE,    /* Only this record is left, so that a stale pointer can be told. */
} keel_context_phase;

struct keel_context {
    keel_wiring *wiring;
    keel_context_phase phase;
    keel_channels channels;
    bool awaits_launch;
    keel_context *parent;
    keel_scope scope;
    keel_member self; /* Its parts are its objects, in the order that they were finished. */
    keel_map bonds;
    KEEL_ARRAY(struct keel_mediation *) mediations;
    keel_ring link, children, views, runs;

    /* See state/founding.h. */
    bool founded, of_founder;
    KEEL_ARRAY(const char *) founding;
    size_t founding_mediations;
};

static inline keel_context *keel_context_at(keel_ring *link) {
    return KEEL_RING_ITEM(link, keel_context, link);
}

void keel_context_refuse(const keel_context *context, keel_site site) __attribute__((cold));

/* Whether a call may use it; if not, says so. */
static inline bool keel_context_usable(const keel_context *context, keel_site site) {
    if (context && context->phase != KEEL_CONTEXT_GONE) return true;
    keel_context_refuse(context, site);
    return false;
}

/* The same, for a call that adds to it. */
static inline bool keel_context_open(const keel_context *context, keel_site site) {
    if (context && context->phase < KEEL_CONTEXT_CLOSING) return true;
    keel_context_refuse(context, site);
    return false;
}

void keel_context_tear_down(keel_context *context);

#endif
