/* Writes a zip whose bytes depend on nothing but its files' names and contents. */
#include "cli/pack/pack.h"

#include <zip.h>

enum {
    DOS_NOON = 12 << 11, /* libzip goes through local time, and no clock is changed at noon. */
    DOS_NEW_YEAR_2000 = 20 << 9 | 1 << 5 | 1,
    DEFLATE_LEVEL = 6,
};

/* A file is read only when its turn comes, so a large game need not fit in memory. */
typedef struct {
    const keel_packing *job;
    keel_packed_file file;
    keel_bytes *bytes;
    size_t done;
} source;

static bool open_source(source *s) {
    keel_progress_say(s->job->progress, "Packing %s", keel_file_path_name(s->file.path));
    s->done = 0;
    if (s->file.data) return true;
    keel_release(s->bytes);
    s->bytes = keel_vfs_read(s->job->project->vfs, s->file.path, KEEL_NOWHERE, s->job->diag);
    if (!s->bytes) return false;
    return s->bytes->size == s->file.size || KEEL_FAIL(s->job->diag, KEEL_IN_FILE(s->file.path),
                                                       "it changed while it was being packed");
}

static zip_int64_t read_source(source *s, void *data, size_t size) {
    if (!keel_pack_may_go_on(s->job)) return -1;
    size = KEEL_MIN(size, s->file.size - s->done);
    memcpy(data, (const char *)(s->bytes ? s->bytes->data : s->file.data) + s->done, size);
    s->done += size;
    return (zip_int64_t)size;
}

static zip_int64_t serve(void *user, void *data, zip_uint64_t size, zip_source_cmd_t command) {
    source *s = user;
    switch (command) {
    case ZIP_SOURCE_OPEN: return open_source(s) ? 0 : -1;
    case ZIP_SOURCE_READ: return read_source(s, data, size);
    case ZIP_SOURCE_CLOSE:
    case ZIP_SOURCE_FREE:
        keel_release(s->bytes);
        s->bytes = NULL;
        return 0;
    case ZIP_SOURCE_STAT:
        ((zip_stat_t *)data)->size = s->file.size;
        ((zip_stat_t *)data)->valid |= ZIP_STAT_SIZE;
        return sizeof(zip_stat_t);
    case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&(zip_error_t){.zip_err = ZIP_ER_READ}, data, size);
    case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_READABLE;
    default: return -1;
    }
}

static bool is_compressed(const char *path) {
    static const char *const extensions[] = {".png", ".jpg", ".jpeg", ".ogg", ".mp3", ".zip"};
    for (size_t i = 0; i < KEEL_COUNT(extensions); i++)
        if (keel_has_extension(path, extensions[i])) return true;
    return false;
}

static bool add(const keel_packing *job, zip_t *zip, keel_packed_file file) {
    if (!file.data) file.size = keel_vfs_info(job->project->vfs, file.path).size;
    source *s = keel_arena_copy(job->arena, &(source){.job = job, .file = file}, sizeof *s);
    zip_source_t *from = zip_source_function(zip, serve, s);
    zip_int64_t added = from ? zip_file_add(zip, file.path, from, ZIP_FL_ENC_GUESS) : -1;
    if (added < 0) {
        zip_source_free(from);
        return false;
    }
    zip_uint64_t index = (zip_uint64_t)added;
    bool stored = is_compressed(file.path);
    return !zip_file_set_dostime(zip, index, DOS_NOON, DOS_NEW_YEAR_2000, 0) &&
           !zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX, 0100644U << 16) &&
           !zip_set_file_compression(zip, index, stored ? ZIP_CM_STORE : ZIP_CM_DEFLATE,
                                     stored ? 0 : DEFLATE_LEVEL);
}

bool keel_pack_write_zip(const keel_packing *job, const char *path) {
    zip_t *zip = zip_open(path, ZIP_CREATE | ZIP_EXCL, NULL);
    if (!zip) return KEEL_FAIL(job->diag, KEEL_IN_FILE(job->output), "cannot start writing it");
    bool good = true;
    for (size_t i = 0; good && i < job->files.count; i++) good = add(job, zip, job->files.items[i]);
    if (good && zip_close(zip) == 0) return true;
    zip_error_t *error = zip_get_error(zip);
    bool is_systems = zip_error_system_type(error) == ZIP_ET_SYS && zip_error_code_system(error);
    if (!job->diag->errors)
        keel_report(job->diag, KEEL_ERROR, KEEL_IN_FILE(job->output), "cannot write it: %s",
                    is_systems ? uv_strerror(uv_translate_sys_error(zip_error_code_system(error)))
                               : zip_strerror(zip));
    zip_discard(zip);
    return false;
}
