/* A model's animations, which are files of their own. */
#include "base/diag.h"
#include "import/clyde/model.h"
#include "vfs/path.h"

enum { MAX_KEYS = 1 << 22, MAX_DERIVATIONS = 16 };

static bool store_track(keel_builder *builder, const keel_clyde_value *frames, size_t target,
                        size_t count, double rate, keel_block_track *track) {
    keel_block_key *keys = keel_alloc(3 * count, sizeof *keys);
    versor last = {0, 0, 0, 1};
    bool finite = true;
    for (size_t i = 0; i < count; i++) {
        const keel_clyde_value *frame = keel_clyde_item(frames, i % keel_clyde_length(frames));
        mat4 matrix, turn;
        vec4 place;
        vec3 scale;
        keel_clyde_matrix(keel_clyde_item(frame, target), matrix);
        glm_decompose(matrix, place, turn, scale);
        versor rotation;
        glm_mat4_quat(turn, rotation);
        glm_quat_normalize(rotation);
        /* A scale of zero hides the rotation. */
        if (!glm_vec4_isvalid(rotation)) glm_vec4_copy(last, rotation);
        glm_vec4_scale(rotation, glm_vec4_dot(rotation, last) < 0 ? -1 : 1, last);
        finite &= glm_vec4_isvalid(place) && glm_vec3_isvalid(scale);
        float time = (float)((double)i / rate);
        keys[i] = (keel_block_key){time, {place[0], place[1], place[2], 0}};
        keys[count + i] = (keel_block_key){time, {last[0], last[1], last[2], last[3]}};
        keys[2 * count + i] = (keel_block_key){time, {scale[0], scale[1], scale[2], 0}};
    }
    track->positions = keel_builder_store(builder, keys, count, sizeof *keys);
    track->rotations = keel_builder_store(builder, keys + count, count, sizeof *keys);
    track->scales = keel_builder_store(builder, keys + 2 * count, count, sizeof *keys);
    free(keys);
    return finite;
}

static bool store_clip(keel_clyde_model *model, keel_clyde_file *file, const char *name) {
    const keel_clyde_value *animation = keel_clyde_get(file->root, "implementation");
    const keel_clyde_value *frames = keel_clyde_get(animation, "transforms");
    const keel_clyde_value *targets =
        keel_clyde_strings(&file->arena, keel_clyde_get(animation, "targets"));
    size_t offset = animation ? animation->offset : 0, target_count = keel_clyde_length(targets);
    if (!keel_clyde_is(file->root, "AnimationConfig") || !keel_clyde_length(frames))
        return keel_clyde_fail(file, offset, "it has no frames of its own");
    double rate =
        keel_clyde_get_number(animation, "rate", 0) * keel_clyde_get_number(animation, "speed", 1);
    if (!(rate > 1e-6)) return keel_clyde_fail(file, offset, "its rate is not above zero");
    /* A loop ends by blending into its first frame. */
    size_t count = keel_clyde_length(frames) + keel_clyde_get_flag(animation, "loop");
    if (count * target_count > MAX_KEYS)
        return keel_clyde_fail(file, offset, "it has more than %d transforms", MAX_KEYS);

    keel_builder *builder = &model->builder;
    keel_block_track *tracks = keel_arena_alloc(&file->arena, target_count, sizeof *tracks);
    size_t used = 0;
    for (size_t i = 0; i < target_count; i++) {
        const keel_clyde_node *node =
            keel_map_get_text(&model->nodes, keel_clyde_text(keel_clyde_item(targets, i), ""));
        if (!node) continue;
        tracks[used].node = node->index;
        if (!store_track(builder, frames, i, count, rate, &tracks[used++]))
            return keel_clyde_fail(file, offset, "a transform is not finite");
    }
    keel_block_clip clip = {keel_builder_text(builder, name), (float)((double)(count - 1) / rate),
                            keel_builder_store(builder, tracks, used, sizeof *tracks)};
    if (used) KEEL_PUSH(builder->clips, clip);
    return true;
}

static void add_clip(keel_clyde_model *model, const char *name, const char *path, int derivations) {
    keel_diag causes = {0};
    keel_clyde_file file = {0};
    keel_bytes *bytes = keel_decoding_read(model->decoding, path, &causes);
    if (bytes && keel_clyde_read(&file, bytes)) {
        const keel_clyde_value *kind = keel_clyde_get(file.root, "implementation");
        const char *base = keel_clyde_get_text(keel_clyde_get(kind, "animation"), "name", NULL);
        if (base && keel_clyde_is(kind, "AnimationConfig$Derived") && derivations < MAX_DERIVATIONS)
            add_clip(model, name, keel_clyde_locate(model, base), derivations + 1);
        else
            store_clip(model, &file, name);
    }
    if (*file.fault) keel_report(&causes, KEEL_ERROR, KEEL_NOWHERE, "\"%s\": %s", path, file.fault);
    keel_decoding_go_without(model->decoding, "an animation", &causes);
    keel_clyde_free(&file);
    keel_release(bytes);
}

/* Games often pick animations in code, from NAME/animation.dat beside the model. */
static void add_neighbours(keel_clyde_model *model, const keel_map *mapped) {
    char *folder = keel_file_path_folder(model->decoding->path);
    size_t skipped = (size_t)(keel_file_path_name(model->decoding->path) - model->decoding->path);
    keel_paths *paths = keel_vfs_list(model->decoding->vfs, folder);
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i] + skipped;
        size_t length = strcspn(path, "/");
        if (!keel_same_folded(path + length, "/animation.dat") ||
            keel_map_get(mapped, path, length))
            continue;
        add_clip(model, keel_arena_copy(&model->file.arena, path, length), path, 0);
    }
    keel_release(paths);
    free(folder);
}

void keel_clyde_add_clips(keel_clyde_model *model) {
    const keel_clyde_value *mappings = keel_clyde_get(model->implementation, "animationMappings");
    keel_map mapped = {0};
    for (size_t i = 0; i < keel_clyde_length(mappings); i++) {
        const keel_clyde_value *mapping = keel_clyde_item(mappings, i);
        const char *name = keel_clyde_get_text(mapping, "name", "");
        const char *path = keel_clyde_get_text(keel_clyde_get(mapping, "animation"), "name", NULL);
        if (!path || keel_map_get_text(&mapped, name)) continue;
        keel_map_put_text(&mapped, name)->value = model;
        add_clip(model, name, keel_clyde_locate(model, path), 0);
    }
    add_neighbours(model, &mapped);
    keel_map_free(&mapped);
}
