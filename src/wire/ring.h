/* Circular lists whose links lie inside their items, so that joining and leaving allocate nothing.
 * A list's head is a link too. */
#ifndef KEEL_WIRE_RING_H
#define KEEL_WIRE_RING_H

#include <keel/base.h>

typedef struct keel_ring {
    struct keel_ring *previous, *next;
} keel_ring;

/* The T whose member `link` is at `ring`. */
#define KEEL_RING_ITEM(ring, T, link) ((T *)(void *)((char *)(ring)-offsetof(T, link)))

/* NOLINTBEGIN(bugprone-macro-parentheses): `at` is being declared. */
#define KEEL_EACH_LINK(at, head) \
    for (keel_ring *at = (head)->next; (at) != (head); (at) = (at)->next)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline void keel_ring_init(keel_ring *ring) { *ring = (keel_ring){ring, ring}; }

static inline bool keel_ring_empty(const keel_ring *head) { return head->next == head; }

static inline void keel_ring_append(keel_ring *head, keel_ring *link) {
    *link = (keel_ring){head->previous, head};
    head->previous->next = link;
    head->previous = link;
}

/* Does nothing to a link that is in no list. */
static inline void keel_ring_leave(keel_ring *link) {
    link->previous->next = link->next;
    link->next->previous = link->previous;
    keel_ring_init(link);
}

#endif
