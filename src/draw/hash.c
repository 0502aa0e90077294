#include "draw/hash.h"

#include "base/map.h"
#include "draw/canvas.h"

#define MIX_BYTES(hash, member) keel_hash_bytes(hash, &(member), sizeof(member))

static uint64_t mix_surroundings(uint64_t hash, const keel_view *view) {
    hash = keel_hash_mix(MIX_BYTES(hash, view->exposure), view->tone_mapping);
    if (view->fog) hash = MIX_BYTES(hash, *view->fog);
    const keel_view_sky *sky = view->sky;
    if (!sky) return hash;
    const keel_color colors[] = {sky->zenith, sky->horizon, sky->ground};
    const float numbers[] = {sky->intensity, sky->glow, sky->blur, sky->turn, sky->backdrop};
    hash = keel_hash_mix(hash, sky->panorama ? sky->panorama->hash : 0);
    return MIX_BYTES(MIX_BYTES(hash, colors), numbers);
}

static uint64_t mix_view(uint64_t hash, const keel_view *view) {
    const uint64_t shape[] = {view->target, view->width, view->height, view->light_count,
                              view->batch_count};
    hash = keel_drawing_hash(MIX_BYTES(hash, shape), &view->drawing);
    hash = MIX_BYTES(hash, view->view_projection);
    hash = MIX_BYTES(hash, view->eye);
    hash = MIX_BYTES(hash, view->background);
    hash = mix_surroundings(MIX_BYTES(hash, view->ambient), view);
    for (size_t i = 0; i < view->light_count; i++) hash = MIX_BYTES(hash, view->lights[i]);
    for (size_t i = 0; i < view->batch_count; i++)
        hash =
            keel_hash_mix(keel_hash_mix(hash, view->batches[i].buffer), view->batches[i].version);
    return hash;
}

uint64_t keel_draw_list_hash(const keel_draw_list *list) {
    uint64_t hash = keel_hash_mix(list->values.version, list->poses.version);
    for (size_t i = 0; i < list->view_count; i++) hash = mix_view(hash, &list->views[i]);
    return hash | 1;
}
