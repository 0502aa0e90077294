/* The archive that is a zip. libzip reads the directory and fetches a file's bytes as they lie, and
 * libdeflate inflates them in one go. Nothing is mapped, so a zip that shrinks is only an error. */
#include "base/diag.h"
#include "base/text.h"
#include "vfs/archive.h"
#include "vfs/tree.h"
#include "vfs/zip_source.h"

#include <inttypes.h>
#include <libdeflate.h>
#include <uv.h>

/* Deflate cannot shrink anything by more than this. */
enum { BEST_RATIO = 1032 };

/* What all the files of a zip may unpack to: so much, and so many times its size. */
enum { SPARE_GIB = 2, MOST_RATIO = 100 };

typedef struct zip_archive {
    keel_file_tree tree;
    char *name;
    bool has_legacy_names;
    uv_mutex_t lock; /* Over the two below. Inflating is done outside it. */
    keel_zip_source source;
    zip_t *zip;
} zip_archive;

/* The reading of one file. */
typedef struct extraction {
    zip_archive *from;
    zip_stat_t stat;
    uint64_t offset; /* How far into the zip it got, for messages. */
    void *deflated;  /* NULL if the file went straight to its place. */
    keel_reason *reason;
} extraction;

static const char *fail(const extraction *job, const char *cause) {
    snprintf(job->reason->text, sizeof job->reason->text, "%s (in \"%s\", at offset %" PRIu64 ")",
             cause, job->from->name, job->offset);
    return job->reason->text;
}

static bool is_link(zip_t *zip, zip_uint64_t index) {
    enum { FORMAT_BITS = 0170000, LINK = 0120000 };
    zip_uint8_t system = 0;
    zip_uint32_t attributes = 0;
    zip_file_get_external_attributes(zip, index, 0, &system, &attributes);
    return system == ZIP_OPSYS_UNIX && (attributes >> 16 & FORMAT_BITS) == LINK;
}

static const char *why_refused(const extraction *job) {
    if (job->stat.encryption_method != ZIP_EM_NONE)
        return "it is encrypted; make the zip again without a password";
    if (job->stat.comp_method != ZIP_CM_STORE && job->stat.comp_method != ZIP_CM_DEFLATE)
        return "it is neither stored nor deflated; make the zip again with Deflate";
    if (is_link(job->from->zip, job->stat.index))
        return "it is a symbolic link; make the zip again with the file itself";
    return NULL;
}

static const char *fetch(extraction *job, size_t index, void *data) {
    zip_t *zip = job->from->zip;
    keel_stream *stream = job->from->source.file;
    zip_stat_index(zip, index, 0, &job->stat);
    zip_file_t *file = zip_fopen_index(zip, index, ZIP_FL_COMPRESSED | ZIP_FL_ENCRYPTED);
    job->offset = keel_stream_tell(stream);
    const char *cause = why_refused(job);
    if (!cause && file) {
        uint64_t size = job->stat.comp_size;
        if (job->stat.comp_method == ZIP_CM_DEFLATE)
            data = job->deflated = keel_resize(NULL, size, 1);
        if (zip_fread(file, data, size) == (zip_int64_t)size)
            job->offset = keel_stream_tell(stream) - size;
        else
            cause = "its data is cut off";
    }
    if (!cause && !file) cause = "its header is damaged";
    if (file) zip_fclose(file);
    if (!cause) return NULL;
    return fail(job, keel_stream_failure(stream) ? keel_stream_failure(stream) : cause);
}

static const char *inflate_and_check(const extraction *job, void *data) {
    if (job->deflated) {
        struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
        if (!inflater) return "there is not enough memory";
        enum libdeflate_result result = libdeflate_deflate_decompress(
            inflater, job->deflated, job->stat.comp_size, data, job->stat.size, NULL);
        libdeflate_free_decompressor(inflater);
        if (result != LIBDEFLATE_SUCCESS) return fail(job, "its compressed data is damaged");
    }
    if (libdeflate_crc32(0, data, job->stat.size) == job->stat.crc) return NULL;
    return fail(job, "its CRC is wrong, so the zip is damaged or has changed since it was mounted");
}

static const char *read_file(const keel_archive *archive, const char *path, void *data,
                             size_t *size, keel_reason *reason) {
    extraction job = {.from = archive->state, .reason = reason};
    const keel_file_tree_item *item = keel_file_tree_find(&job.from->tree, path);
    if (item->entry.kind != KEEL_ENTRY_FILE || item->entry.size > *size) return "it has changed";
    *size = (size_t)item->entry.size;
    uv_mutex_lock(&job.from->lock);
    const char *failure = fetch(&job, item->index, data);
    uv_mutex_unlock(&job.from->lock);
    if (!failure) failure = inflate_and_check(&job, data);
    free(job.deflated);
    return failure;
}

static keel_entry find(const keel_archive *archive, const char *path) {
    const zip_archive *self = archive->state;
    return keel_file_tree_find(&self->tree, path)->entry;
}

static void list(const keel_archive *archive, const char *folder, keel_visit_fn *visit,
                 void *user) {
    const zip_archive *self = archive->state;
    keel_file_tree_list(&self->tree, folder, visit, user);
}

static void close_zip(void *state) {
    zip_archive *self = state;
    if (self->zip) zip_discard(self->zip);
    keel_release(self->source.file);
    uv_mutex_destroy(&self->lock);
    keel_file_tree_free(&self->tree);
    free(self->name);
    free(self);
}

static bool has_possible_sizes(const zip_stat_t *stat, uint64_t zip_size) {
    if (stat->comp_size > zip_size) return false;
    if (stat->encryption_method != ZIP_EM_NONE) return true;
    if (stat->comp_method == ZIP_CM_STORE) return stat->size == stat->comp_size;
    return stat->comp_method != ZIP_CM_DEFLATE || stat->size / BEST_RATIO <= stat->comp_size;
}

static bool index_files(zip_archive *self, keel_reason *reason) {
    uint64_t zip_size = keel_stream_size(self->source.file);
    uint64_t unpacked = 0;
    size_t count = (size_t)zip_get_num_entries(self->zip, 0);
    for (size_t i = 0; i < count; i++) {
        zip_stat_t stat;
        if (zip_stat_index(self->zip, i, ZIP_FL_ENC_GUESS, &stat) != 0) continue;
        if (!has_possible_sizes(&stat, zip_size)) {
            snprintf(reason->text, sizeof reason->text,
                     "its directory, which ends at offset %" PRIu64
                     ", is damaged: it gives an impossible size for \"%.120s\"",
                     keel_stream_tell(self->source.file), stat.name);
            return false;
        }
        self->has_legacy_names |= !keel_same(stat.name, zip_get_name(self->zip, i, ZIP_FL_ENC_RAW));
        keel_file_tree_add(&self->tree, stat.name, i, stat.size,
                           keel_hash_mix(stat.crc, stat.size));
        if (stat.size <= KEEL_MAX_FILE_SIZE) unpacked += stat.size; /* No other is ever read. */
    }
    snprintf(reason->text, sizeof reason->text,
             "it unpacks to %" PRIu64 " bytes, and the limit is %d GiB more than %d times its size",
             unpacked, SPARE_GIB, MOST_RATIO);
    return unpacked <= ((uint64_t)SPARE_GIB << 30) + MOST_RATIO * zip_size;
}

keel_archive *keel_zip_archive_create(keel_stream *file, const char *name, keel_location where,
                                      keel_diag *diag) {
    if (!KEEL_GIVEN(diag, file && name, "file or name")) return NULL;
    static const keel_archive_type type = {
        .find = find, .read = read_file, .list = list, .close = close_zip};
    zip_archive *self = keel_alloc(1, sizeof *self);
    self->name = keel_copy_text(name);
    self->source.file = keel_retain(file);
    uv_mutex_init(&self->lock);
    keel_reason reason;
    self->zip = keel_zip_source_open(&self->source, &reason);
    if (self->zip && index_files(self, &reason)) {
        keel_archive *archive = keel_archive_create(&type, self);
        if (self->has_legacy_names) archive->legacy_zip = self->name;
        return archive;
    }
    keel_report(diag, KEEL_ERROR, where, "cannot open \"%s\": %s", name, reason.text);
    close_zip(self);
    return NULL;
}
