#include "import/files.h"

#include "base/text.h"
#include "import/xml_text.h"
#include "vfs/bytes.h"
#include "vfs/path.h"

static bool is_hex(char digit) { return digit && strchr("0123456789abcdefABCDEF", digit); }

static char *without_escapes(const char *uri) {
    char *plain = keel_alloc(strlen(uri) + 1, 1);
    for (char *out = plain; *uri; out++) {
        if (uri[0] == '%' && is_hex(uri[1]) && is_hex(uri[2])) {
            *out = (char)strtol((char[]){uri[1], uri[2], '\0'}, NULL, 16);
            uri += 3;
        } else {
            *out = *uri++;
        }
    }
    return plain;
}

char *keel_import_locate(keel_decoding *decoding, const char *written) {
    char *plain = without_escapes(written);
    const char *name = keel_file_path_name(plain);
    char *in_textures = keel_file_path_join("textures", name);
    const char *candidates[] = {plain, written, name, in_textures};
    const char *found = NULL;
    for (size_t i = 0; i < KEEL_COUNT(candidates) && !found; i++)
        if (keel_decoding_finds(decoding, candidates[i])) found = candidates[i];
    char *path = keel_copy_text(found ? found : keel_file_path_is_absolute(plain) ? name : plain);
    free(in_textures);
    free(plain);
    return path;
}

typedef struct stream {
    struct aiFile file;
    const char *data;
    size_t size, at;
} stream;

static size_t stream_read(struct aiFile *file, char *out, size_t item_size, size_t count) {
    stream *from = (stream *)file;
    if (item_size == 0 || count == 0) return 0;
    count = KEEL_MIN(count, (from->size - from->at) / item_size);
    memcpy(out, from->data + from->at, count * item_size);
    from->at += count * item_size;
    return count;
}

static size_t stream_tell(struct aiFile *file) { return ((stream *)file)->at; }

static size_t stream_size(struct aiFile *file) { return ((stream *)file)->size; }

/* A step backwards arrives as an offset that wraps round. */
static enum aiReturn stream_seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    stream *in = (stream *)file;
    size_t at = offset + (origin == aiOrigin_CUR ? in->at : origin == aiOrigin_END ? in->size : 0);
    if (at > in->size) return aiReturn_FAILURE;
    in->at = at;
    return aiReturn_SUCCESS;
}

/* Assimp reads text only as plain UTF-8. A .gltf is rewritten before it gets there. */
static keel_bytes *for_assimp(const char *name, const keel_bytes *file) {
    if (keel_has_extension(name, ".dae"))
        return keel_bytes_take(keel_xml_decode(file->data, file->size));
    bool is_text = keel_has_extension(name, ".obj") || keel_has_extension(name, ".mtl") ||
                   (keel_has_extension(name, ".fbx") && !keel_starts_with(file->data, "Kaydara"));
    return is_text ? keel_bytes_decode(file, NULL) : keel_retain(file);
}

const keel_bytes *keel_import_files_read(keel_import_files *files, const char *name) {
    const keel_bytes *bytes = keel_map_get_text(&files->opened, name);
    if (bytes) return bytes;
    char *path = keel_import_locate(files->decoding, name);
    keel_bytes *file =
        keel_decoding_read(files->decoding, path, files->missing.count ? NULL : &files->missing);
    if (file) bytes = keel_map_put_text(&files->opened, name)->value = for_assimp(name, file);
    keel_release(file);
    free(path);
    return bytes;
}

static struct aiFile *open_stream(struct aiFileIO *io, const char *name, const char *mode) {
    const keel_bytes *bytes =
        mode[0] == 'r' ? keel_import_files_read((keel_import_files *)io, name) : NULL;
    if (!bytes) return NULL;
    stream *opened = keel_alloc(1, sizeof *opened);
    *opened = (stream){
        .file = {.ReadProc = stream_read,
                 .TellProc = stream_tell,
                 .FileSizeProc = stream_size,
                 .SeekProc = stream_seek},
        .data = bytes->data,
        .size = bytes->size,
    };
    return &opened->file;
}

static void close_stream(struct aiFileIO *io, struct aiFile *file) {
    (void)io;
    free(file);
}

void keel_import_files_start(keel_import_files *files, keel_decoding *decoding) {
    *files = (keel_import_files){.io = {.OpenProc = open_stream, .CloseProc = close_stream},
                                 .decoding = decoding};
    keel_map_put_text(&files->opened, keel_file_path_name(decoding->path))->value =
        for_assimp(decoding->path, decoding->file);
}

void keel_import_files_offer(keel_import_files *files, const char *name, const void *bytes,
                             size_t size) {
    keel_bytes *copy = keel_bytes_create(size);
    memcpy((void *)copy->data, bytes, size);
    keel_map_entry *entry = keel_map_put_text(&files->opened, name);
    keel_release(entry->value);
    entry->value = copy;
}

void keel_import_files_end(keel_import_files *files) {
    for (size_t i = 0; i < files->opened.count; i++) keel_release(files->opened.entries[i].value);
    keel_map_free(&files->opened);
    keel_diag_clear(&files->missing);
}
