/* Carries requests from the server's threads to the engine's, and answers back. */
#ifndef KEEL_EDITOR_HTTP_QUEUE_H
#define KEEL_EDITOR_HTTP_QUEUE_H

#include "editor/route.h"

#include <uv.h>

typedef struct keel_queue {
    uv_mutex_t lock;
    uv_cond_t asked, answered;
    struct keel_request *first, *last;
    bool is_closed;
} keel_queue;

/* It must not move between these, and no thread may be in it at the second. */
void keel_queue_init(keel_queue *queue);
void keel_queue_free(keel_queue *queue);

/* For any thread but the engine's. Waits for the answer. */
keel_answer keel_queue_ask(keel_queue *queue, const char *route, const char *body, size_t size);

/* Answers the requests that are waiting, and then those that come within `nanoseconds`. */
void keel_queue_serve(keel_queue *queue, keel_editor *editor, uint64_t nanoseconds);

/* Refuses every request, from those that are waiting on. */
void keel_queue_close(keel_queue *queue);

#endif
