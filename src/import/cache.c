/* A model has one entry, named after its path: its block, notes and a seal. A note is a letter and
 * a text that ends in NUL. The seal is a hash of all that and of each input's contents, so one
 * comparison finds both a stale entry and a damaged one. */
#include "import/cache.h"

#include "base/diag.h"
#include "base/map.h"
#include "base/text.h"
#include "vfs/archive.h"
#include "vfs/replace.h"

#include <inttypes.h>

#define CACHE_FOLDER ".keel/models"

/* Raise it when an importer would give another block for the same files. */
enum { IMPORT_REVISION = 3 };

enum { INPUT_NOTE = 'i', WARNING_NOTE = 'w' };

typedef struct recording {
    keel_decoding *outer;
    keel_map inputs;
    keel_text notes;
    uint64_t versions; /* Of the inputs, when each was first asked for. */
} recording;

static const char *next_note(const char *note) { return note + strlen(note) + 1; }

static uint64_t hash_input(uint64_t hash, const keel_vfs *vfs, const char *path) {
    keel_bytes *file = keel_vfs_read(vfs, path, KEEL_NOWHERE, NULL);
    hash = file ? keel_hash_bytes(hash, file->data, file->size) : keel_hash_text(hash, NULL);
    keel_release(file);
    return hash;
}

static uint64_t seal_of(const keel_decoding *decoding, const char *entry, size_t block_size,
                        size_t size) {
    uint64_t hash = keel_hash_text(keel_hash_text(IMPORT_REVISION, KEEL_VERSION), decoding->path);
    hash = keel_hash_bytes(hash, decoding->file->data, decoding->file->size);
    for (const char *note = entry + block_size; note < entry + size; note = next_note(note))
        if (*note == INPUT_NOTE) hash = hash_input(hash, decoding->vfs, note + 1);
    return keel_hash_bytes(hash, entry, size);
}

/* Cuts a sound entry down to its block, and repeats what the import said. */
static bool unseal(keel_decoding *decoding, keel_bytes *entry) {
    uint64_t seal = 0;
    if (entry->size < sizeof(keel_block) + sizeof seal) return false;
    char *bytes = (char *)entry->data;
    size_t block_size = ((const keel_block *)entry->data)->size, size = entry->size - sizeof seal;
    memcpy(&seal, bytes + size, sizeof seal);
    if (block_size > size || seal != seal_of(decoding, bytes, block_size, size)) return false;

    for (const char *note = bytes + block_size; note < bytes + size; note = next_note(note)) {
        if (*note == INPUT_NOTE) decoding->on_input(decoding->listener, note + 1);
        if (*note == WARNING_NOTE)
            keel_report(decoding->diag, KEEL_WARNING, KEEL_NOWHERE, "%s", note + 1);
    }
    entry->size = block_size;
    bytes[block_size] = '\0';
    return true;
}

static void add_note(keel_text *notes, char letter, const char *text) {
    keel_text_add_bytes(notes, &letter, 1);
    keel_text_add_bytes(notes, text, strlen(text) + 1);
}

static uint64_t mix_version(uint64_t hash, const keel_vfs *vfs, const char *path) {
    return keel_hash_mix(hash, keel_vfs_find(vfs, path, NULL).version);
}

static void record_input(void *listener, const char *path) {
    recording *record = listener;
    record->outer->on_input(record->outer->listener, path);
    if (keel_map_get_text(&record->inputs, path)) return;
    keel_map_put_text(&record->inputs, path)->value = record;
    record->versions = mix_version(record->versions, record->outer->vfs, path);
    add_note(&record->notes, INPUT_NOTE, path);
}

/* A file saved during the import would have its new contents sealed with the old block. */
static bool inputs_held_still(const recording *record) {
    uint64_t versions = 0;
    for (size_t i = 0; i < record->inputs.count; i++)
        versions = mix_version(versions, record->outer->vfs, record->inputs.entries[i].key);
    return versions == record->versions;
}

static void store(const recording *record, const keel_bytes *block, const char *project,
                  const char *name) {
    keel_text entry = {0};
    keel_text_add_bytes(&entry, block->data, block->size);
    keel_text_add_bytes(&entry, keel_text_get(&record->notes), record->notes.size);
    uint64_t seal = seal_of(record->outer, entry.bytes, block->size, entry.size);
    keel_text_add_bytes(&entry, &seal, sizeof seal);
    if (inputs_held_still(record)) {
        keel_arena arena = {0};
        keel_disk_make_folder(keel_arena_format(&arena, "%s/" CACHE_FOLDER, project));
        keel_file_replace(keel_arena_format(&arena, "%s/%s", project, name), entry.bytes,
                          entry.size, KEEL_WRITE_OWN, NULL);
        keel_arena_free(&arena);
    }
    keel_text_free(&entry);
}

static keel_bytes *decode_and_store(keel_decoding *decoding, keel_decode_function *decode,
                                    const char *project, const char *name) {
    recording record = {.outer = decoding};
    keel_diag said = {0};
    keel_decoding recorded = *decoding;
    recorded.diag = &said;
    recorded.on_input = record_input;
    recorded.listener = &record;
    keel_bytes *block = decode(&recorded);
    for (size_t i = 0; i < said.count; i++)
        add_note(&record.notes, WARNING_NOTE, said.messages[i].text);
    if (block && said.errors == 0) store(&record, block, project, name);
    keel_diag_append(decoding->diag, &said);
    keel_diag_clear(&said);
    keel_map_free(&record.inputs);
    keel_text_free(&record.notes);
    return block;
}

/* A download may have a link there that leads out of the project. */
static bool has_place_for_cache(const keel_archive *root) {
    return root->system_folder && !root->type->find(root, ".keel").denied &&
           !root->type->find(root, CACHE_FOLDER).denied;
}

keel_bytes *keel_decode_cached(keel_decoding *decoding, keel_decode_function *decode) {
    /* Looking at a loose file must not litter its folder. */
    const char *project = decoding->vfs->mounts.items[0]->system_folder;
    if (!has_place_for_cache(decoding->vfs->mounts.items[0]) ||
        !keel_vfs_exists(decoding->vfs, "keel.yaml", KEEL_NOWHERE, NULL))
        return decode(decoding);

    char name[sizeof CACHE_FOLDER "/0123456789abcdef"];
    snprintf(name, sizeof name, CACHE_FOLDER "/%016" PRIx64, keel_hash_text(0, decoding->path));
    keel_bytes *entry = keel_vfs_read(decoding->vfs, name, KEEL_NOWHERE, NULL);
    if (entry && unseal(decoding, entry)) return entry;
    keel_release(entry);
    return decode_and_store(decoding, decode, project, name);
}
