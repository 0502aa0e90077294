#include "app/live/builder.h"

static void build(void *user) {
    keel_builder *builder = user;
    keel_build_result *result = &builder->result;
    result->succeeded =
        keel_module_build(builder->folder, &builder->stop, &result->module, &result->said);
    atomic_store(&builder->done, true);
}

void keel_builder_start(keel_builder *builder, const char *folder) {
    builder->busy = true;
    builder->folder = folder;
    builder->result = (keel_build_result){0};
    atomic_store(&builder->done, false);
    atomic_store(&builder->stop, false);
    builder->threaded = !uv_thread_create(&builder->thread, build, builder);
    if (!builder->threaded) build(builder);
}

static keel_build_result finish(keel_builder *builder) {
    if (builder->threaded) uv_thread_join(&builder->thread);
    builder->busy = false;
    return builder->result;
}

bool keel_builder_poll(keel_builder *builder, keel_build_result *result) {
    if (!builder->busy || !atomic_load(&builder->done)) return false;
    *result = finish(builder);
    return true;
}

void keel_builder_stop(keel_builder *builder) { atomic_store(&builder->stop, true); }

void keel_builder_end(keel_builder *builder) {
    if (!builder->busy) return;
    keel_builder_stop(builder);
    keel_build_result result = finish(builder);
    keel_module_close(result.module);
    keel_diag_clear(&result.said);
}
