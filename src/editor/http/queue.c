#include "editor/http/queue.h"

/* It lives on the stack of the thread that waits for it. */
typedef struct keel_request {
    const char *route, *body;
    size_t size;
    keel_answer answer;
    bool is_answered;
    struct keel_request *next;
} keel_request;

void keel_queue_init(keel_queue *queue) {
    *queue = (keel_queue){0};
    uv_mutex_init(&queue->lock);
    uv_cond_init(&queue->asked);
    uv_cond_init(&queue->answered);
}

void keel_queue_free(keel_queue *queue) {
    uv_cond_destroy(&queue->answered);
    uv_cond_destroy(&queue->asked);
    uv_mutex_destroy(&queue->lock);
}

keel_answer keel_queue_ask(keel_queue *queue, const char *route, const char *body, size_t size) {
    keel_request request = {.route = route, .body = body, .size = size};
    uv_mutex_lock(&queue->lock);
    if (!queue->is_closed) {
        *(queue->first ? &queue->last->next : &queue->first) = &request;
        queue->last = &request;
        uv_cond_signal(&queue->asked);
    }
    while (!request.is_answered && !queue->is_closed) uv_cond_wait(&queue->answered, &queue->lock);
    uv_mutex_unlock(&queue->lock);
    return request.is_answered ? request.answer
                               : keel_answer_refusal(KEEL_HTTP_ENDING, "the editor is ending");
}

/* All that are waiting, as soon as there are any; NULL if there are none by `deadline`. */
static keel_request *take(keel_queue *queue, uint64_t deadline) {
    uv_mutex_lock(&queue->lock);
    for (uint64_t now = uv_hrtime(); !queue->first && now < deadline; now = uv_hrtime())
        uv_cond_timedwait(&queue->asked, &queue->lock, deadline - now);
    keel_request *taken = queue->first;
    queue->first = queue->last = NULL;
    uv_mutex_unlock(&queue->lock);
    return taken;
}

static void answer_all(keel_queue *queue, keel_editor *editor, keel_request *request) {
    while (request) {
        keel_request *next = request->next;
        request->answer = keel_editor_answer(editor, request->route, request->body, request->size);
        uv_mutex_lock(&queue->lock);
        request->is_answered = true;
        uv_cond_broadcast(&queue->answered);
        uv_mutex_unlock(&queue->lock);
        request = next;
    }
}

/* Nothing is taken after the deadline, so a busy page cannot keep the game from its next frame. */
void keel_queue_serve(keel_queue *queue, keel_editor *editor, uint64_t nanoseconds) {
    uint64_t deadline = uv_hrtime() + nanoseconds;
    do {
        answer_all(queue, editor, take(queue, deadline));
    } while (uv_hrtime() < deadline);
}

void keel_queue_close(keel_queue *queue) {
    uv_mutex_lock(&queue->lock);
    queue->is_closed = true;
    queue->first = queue->last = NULL;
    uv_cond_broadcast(&queue->answered);
    uv_mutex_unlock(&queue->lock);
}
