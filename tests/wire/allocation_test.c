/* The linker sends the library's calls to the allocator through the functions here. */
#include "wire/rig.h"

static size_t allocations;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
void *__real_calloc(size_t count, size_t size);
void *__real_malloc(size_t size);
void *__real_realloc(void *block, size_t size);
void *__real_aligned_alloc(size_t alignment, size_t size);

void *__wrap_calloc(size_t count, size_t size) { return allocations++, __real_calloc(count, size); }
void *__wrap_malloc(size_t size) { return allocations++, __real_malloc(size); }
void *__wrap_realloc(void *block, size_t size) {
    return allocations++, __real_realloc(block, size);
}
void *__wrap_aligned_alloc(size_t alignment, size_t size) {
    return allocations++, __real_aligned_alloc(alignment, size);
}
/* NOLINTEND(bugprone-reserved-identifier) */

typedef struct {
    int calls;
    keel_command_id waiting;
} Tally;
KEEL_TYPE(Tally);

typedef struct {
    Tally *tally;
} Job;
KEEL_TYPE(Job, KEEL_INJECT(tally, Tally));

static void hear(HANDLER) { ((Tally *)self)->calls++; }
static void work(HANDLER) { ((Job *)self)->tally->calls++; }
static void hold(HANDLER) { ((Job *)self)->tally->waiting = keel_command_retain(context); }

static void use_everything(keel_context *context, Tally *tally) {
    require(ping(context, 1) && keel_command_release(context, tally->waiting));
    require(keel_dispatch_on_view(context, tally, T(Ping), &(Ping){1}) && pong(context));
}

TEST(dispatching_and_running_commands_allocate_nothing) {
    for (int bridged = 0; bridged < 2; bridged++) {
        keel_context *root = rig_begin(), *nested = rig_nest(root, (keel_scope){0});
        size_t before = allocations;
        keel_bind_singleton(root, T(Tally));
        Tally *tally = keel_get(root, T(Tally));
        keel_context_add_view(
            root, &(keel_context_view_desc){.scope = rig.top, .type = T(Tally), .object = tally});
        keel_listen(root, T(Ping), hear, tally);
        keel_listen_to_view(root, tally, T(Ping), hear, tally);
        keel_bind_commands(root, &(keel_commands_desc){.event = T(Ping),
                                                       .commands = {work, hold, work},
                                                       .state = T(Job),
                                                       .in_sequence = true});
        if (bridged) keel_bridge(root, T(Ping));
        use_everything(bridged ? nested : root, tally);
        require(allocations > before);

        before = allocations;
        for (int i = 0; i < 1000; i++) use_everything(bridged ? nested : root, tally);
        require(allocations == before && tally->calls == 4 * 1001);
        rig_end();
    }
}
