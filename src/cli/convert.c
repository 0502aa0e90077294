/* keel convert: one file as another, by the extension of the second. */
#include <keel/import.h>

#include "asset/kmesh.h"
#include "asset/ogre/ogre.h"
#include "base/diag.h"
#include "cli/cli.h"
#include "cli/progress.h"
#include "import/clyde/data.h"
#include "import/glb/glb.h"
#include "vfs/bytes.h"
#include "vfs/path.h"
#include "vfs/replace.h"

typedef struct conversion {
    keel_call *call;
    const char *in, *out; /* System paths. */
    keel_vfs *vfs;
    const char *path; /* Of the input, in `vfs`. */
    keel_progress *progress;
} conversion;

/* The input as a checked model block with its textures embedded, or NULL with a message. */
static keel_bytes *bake(const conversion *job) {
    keel_diag *diag = &job->call->diag;
    keel_assets *assets = keel_assets_create(job->vfs);
    keel_import_register(assets);
    const keel_model *model = keel_assets_model(assets, job->path, KEEL_IN_FILE(job->in), diag);
    keel_assets_destroy(assets);
    keel_progress_say(job->progress, "Writing %s", keel_file_path_name(job->out));
    keel_bytes *baked = model ? keel_kmesh_bake(model, job->vfs, job->path, diag) : NULL;
    keel_release(model);
    return baked;
}

/* Releases the bytes, which may be NULL. */
static bool save(const conversion *job, keel_bytes *made) {
    bool written = made && keel_file_replace(job->out, made->data, made->size, 0, &job->call->diag);
    keel_release(made);
    return written;
}

static bool write_kmesh(const conversion *job) { return save(job, bake(job)); }

static bool write_glb(const conversion *job) {
    keel_bytes *baked = bake(job);
    keel_bytes *glb = baked ? keel_glb_write(baked, KEEL_IN_FILE(job->in), &job->call->diag) : NULL;
    keel_release(baked);
    return save(job, glb);
}

static bool write_ogre(const conversion *job) {
    keel_bytes *baked = bake(job);
    bool written = baked && keel_ogre_write(baked, job->out, &job->call->diag);
    keel_release(baked);
    return written;
}

static bool write_clyde_as_json(const conversion *job) {
    keel_diag *diag = &job->call->diag;
    keel_bytes *file = keel_vfs_read(job->vfs, job->path, KEEL_IN_FILE(job->in), diag);
    json_t *json = file ? keel_clyde_to_json(file, job->in, diag) : NULL;
    keel_release(file);
    if (!json) return false;
    char *text = keel_json_exact_text(json, true);
    json_decref(json);
    keel_bytes *bytes = keel_bytes_create(strlen(text) + 1);
    snprintf((char *)bytes->data, bytes->size + 1, "%s\n", text);
    free(text);
    return save(job, bytes);
}

/* Each is false, with a message, on failure. */
static const struct {
    const char *extension;
    bool (*write)(const conversion *job);
} writers[] = {
    {".kmesh", write_kmesh},
    {".glb", write_glb},
    {".mesh", write_ogre},
    {".json", write_clyde_as_json},
};

static int write_with(keel_call *call, bool (*write)(const conversion *job)) {
    conversion job = {.call = call, .in = call->words.items[0], .out = call->words.items[1]};
    const char *root = NULL;
    if (keel_call_locate(call, job.in, &root, &job.path))
        job.vfs = keel_vfs_open(root, &call->diag);
    if (!job.vfs) return KEEL_EXIT_MISTAKE;
    job.progress = keel_progress_start();
    keel_progress_say(job.progress, "Reading %s", keel_file_path_name(job.in));
    bool written = write(&job);
    keel_progress_end(job.progress);
    keel_release(job.vfs);
    return written ? KEEL_EXIT_OK : KEEL_EXIT_MISTAKE;
}

static int convert(keel_call *call) {
    const char *out = call->words.items[1], *known = "";
    for (size_t i = 0; i < KEEL_COUNT(writers); i++) {
        if (keel_has_extension(out, writers[i].extension))
            return write_with(call, writers[i].write);
        known =
            keel_arena_format(&call->arena, "%s%s%s", known, i ? ", " : "", writers[i].extension);
    }
    return keel_call_refuse(call, "cannot write \"%s\": its extension is none of %s", out, known);
}

const keel_command keel_convert_command = {
    .name = "convert",
    .usage = "IN OUT",
    .summary = "Writes a file in the format that OUT's extension names.",
    .least_words = 2,
    .most_words = 2,
    .run = convert};
