#include "app/replay/tape.h"

#include "base/diag.h"
#include "snapshot/encoding.h"
#include "vfs/disk.h"

#include <libdeflate.h>
#include <sys/stat.h>

/* A block's head is its size, a checksum of that, and a checksum of all entries so far. The second
 * tells a damaged size from a file that was cut short, and the third finds a lost block. */
enum { FILE_HEAD = KEEL_TAPE_MAGIC_SIZE + 4, BLOCK_HEAD = 12, LONGEST_COUNT = 10 };

static const struct {
    uint8_t counts;
    bool word, bytes;
} shapes[KEEL_TAPE_TAGS] = {
    [KEEL_TAPE_START] = {.bytes = true},   [KEEL_TAPE_FRAME] = {.counts = 2},
    [KEEL_TAPE_TICK] = {.counts = 2},      [KEEL_TAPE_DRAW] = {.word = true},
    [KEEL_TAPE_TICK_END] = {.word = true}, [KEEL_TAPE_ACTION] = {.counts = 2},
    [KEEL_TAPE_AXIS] = {1, .word = true},  [KEEL_TAPE_POINTER] = {.word = true},
    [KEEL_TAPE_PICTURE] = {.word = true},  [KEEL_TAPE_CENSUS] = {.bytes = true},
    [KEEL_TAPE_FILE] = {1, .bytes = true}, [KEEL_TAPE_GESTURE] = {.counts = 2},
};

static char *store_count(char *at, uint64_t count) {
    for (; count >= 0x80; count >>= 7) *at++ = (char)(count | 0x80);
    *at++ = (char)count;
    return at;
}

bool keel_tape_create(keel_tape_writer *writer, const char *path) {
    *writer = (keel_tape_writer){0};
    keel_text_add_bytes(&writer->block, (char[BLOCK_HEAD]){0}, BLOCK_HEAD);
    char head[FILE_HEAD] = KEEL_TAPE_MAGIC;
    keel_store_fixed(head + KEEL_TAPE_MAGIC_SIZE, KEEL_TAPE_VERSION, 4);
    keel_output_open(&writer->file, path, KEEL_WRITE_DURABLY);
    return keel_output_write(&writer->file, head, sizeof head);
}

void keel_tape_add(keel_tape_writer *writer, keel_tape_entry entry) {
    char bytes[1 + 3 * LONGEST_COUNT + sizeof entry.word], *at = bytes;
    *at++ = (char)entry.tag;
    for (size_t i = 0; i < KEEL_MIN(shapes[entry.tag].counts, KEEL_COUNT(entry.counts)); i++)
        at = store_count(at, entry.counts[i]);
    if (shapes[entry.tag].word) at = keel_store_fixed(at, entry.word, sizeof entry.word);
    if (shapes[entry.tag].bytes) at = store_count(at, entry.size);
    keel_text_add_bytes(&writer->block, bytes, (size_t)(at - bytes));
    if (entry.size) keel_text_add_bytes(&writer->block, entry.bytes, entry.size);
}

bool keel_tape_flush(keel_tape_writer *writer) {
    char *block = writer->block.bytes;
    size_t size = writer->block.size - BLOCK_HEAD;
    if (size > UINT32_MAX) writer->file.failure = UV_EFBIG;
    if (!size) return !writer->file.failure;
    writer->checksum = libdeflate_crc32(writer->checksum, block + BLOCK_HEAD, size);
    keel_store_fixed(block, size, 4);
    keel_store_fixed(block + 4, libdeflate_crc32(0, block, 4), 4);
    keel_store_fixed(block + 8, writer->checksum, 4);
    keel_output_write(&writer->file, block, writer->block.size);
    keel_output_show(&writer->file);
    keel_text_cut(&writer->block, BLOCK_HEAD);
    return !writer->file.failure;
}

bool keel_tape_close(keel_tape_writer *writer) {
    keel_tape_flush(writer);
    keel_text_free(&writer->block);
    return keel_output_close(&writer->file, NULL);
}

static bool check_head(const keel_text *file, keel_location where, keel_diag *diag) {
    if (file->size < FILE_HEAD || memcmp(file->bytes, KEEL_TAPE_MAGIC, KEEL_TAPE_MAGIC_SIZE) != 0)
        return KEEL_FAIL(diag, where, "it is not a recording; `keel run --record FILE` makes one");
    unsigned version = (unsigned)keel_load_fixed(file->bytes + KEEL_TAPE_MAGIC_SIZE, 4);
    if (!version) return KEEL_FAIL(diag, where, "it is damaged: its version is 0");
    return version <= KEEL_TAPE_VERSION ||
           KEEL_FAIL(diag, where,
                     "this recording has version %u, and Keel " KEEL_VERSION
                     " reads up to version %d; it needs a newer Keel",
                     version, KEEL_TAPE_VERSION);
}

/* Moves each whole block's entries down to follow the last's. */
static bool join_blocks(keel_text *file, keel_location where, keel_diag *diag) {
    size_t kept = 0;
    uint32_t checksum = 0;
    for (size_t at = FILE_HEAD; file->size - at >= BLOCK_HEAD;) {
        const char *block = file->bytes + at;
        size_t size = keel_load_fixed(block, 4);
        bool sound = libdeflate_crc32(0, block, 4) == keel_load_fixed(block + 4, 4);
        if (sound && size > file->size - at - BLOCK_HEAD) break;
        if (sound) checksum = libdeflate_crc32(checksum, block + BLOCK_HEAD, size);
        if (!sound || checksum != keel_load_fixed(block + 8, 4))
            return KEEL_FAIL(diag, where, "it is damaged: the block at byte %zu fails its checksum",
                             at);
        memmove(file->bytes + kept, block + BLOCK_HEAD, size);
        kept += size;
        at += BLOCK_HEAD + size;
    }
    keel_text_cut(file, kept);
    return true;
}

bool keel_tape_read(const char *path, keel_text *entries, keel_diag *diag) {
    keel_location where = KEEL_IN_FILE(path);
    uv_stat_t status;
    int failure = keel_disk_status(path, &status);
    if (!failure && (status.st_mode & S_IFMT) != S_IFREG)
        return KEEL_FAIL(diag, where, "cannot read this recording: it is not a plain file");
    if (!failure) failure = keel_disk_read_marked(path, KEEL_TAPE_MAGIC, entries);
    if (failure)
        return KEEL_FAIL(diag, where, "cannot read this recording: %s", uv_strerror(failure));
    return check_head(entries, where, diag) && join_blocks(entries, where, diag);
}

static bool load_count(const keel_text *entries, size_t *at, uint64_t *count) {
    *count = 0;
    for (unsigned i = 0; i < LONGEST_COUNT && *at < entries->size; i++) {
        uint8_t byte = (uint8_t)entries->bytes[(*at)++];
        *count |= (uint64_t)(byte & 0x7f) << 7 * i;
        if (byte < 0x80) return true;
    }
    return false;
}

bool keel_tape_next(const keel_text *entries, size_t *at, keel_tape_entry *entry) {
    size_t next = *at;
    if (next >= entries->size || (uint8_t)entries->bytes[next] >= KEEL_TAPE_TAGS) return false;
    *entry = (keel_tape_entry){.tag = (uint8_t)entries->bytes[next++]};
    for (size_t i = 0; i < shapes[entry->tag].counts; i++) {
        if (!load_count(entries, &next, &entry->counts[i])) return false;
    }
    if (shapes[entry->tag].word) {
        if (entries->size - next < sizeof entry->word) return false;
        entry->word = keel_load_fixed(entries->bytes + next, sizeof entry->word);
        next += sizeof entry->word;
    }
    uint64_t size = 0;
    if (shapes[entry->tag].bytes &&
        (!load_count(entries, &next, &size) || size > entries->size - next))
        return false;
    entry->bytes = entries->bytes + next;
    entry->size = size;
    *at = next + size;
    return true;
}
