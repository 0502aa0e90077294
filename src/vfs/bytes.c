#include "vfs/bytes.h"

#include <stdlib.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20, WORTH_HUGE_PAGES = 4 * HUGE_PAGE };

/* Most of the time that it takes to read a large file goes on faulting in its memory, 4 KiB at a
 * time. The slack that lines it up with huge pages is never touched. */
static keel_bytes *create_large(size_t size) {
    size_t whole_pages = keel_round_up(size + 1, HUGE_PAGE);
    keel_bytes *bytes = keel_counted_create(sizeof *bytes + HUGE_PAGE + whole_pages, NULL);
    char *data = (char *)(bytes + 1);
    data += -(uintptr_t)data % HUGE_PAGE;
#ifdef MADV_HUGEPAGE
    madvise(data, whole_pages, MADV_HUGEPAGE);
#endif
    *bytes = (keel_bytes){.data = data, .size = size};
    return bytes;
}

keel_bytes *keel_bytes_create(size_t size) {
    if (size >= WORTH_HUGE_PAGES) return create_large(size);
    size_t header = keel_round_up(sizeof(keel_bytes), _Alignof(max_align_t));
    keel_bytes *bytes = keel_counted_create(header + size + 1, NULL);
    *bytes = (keel_bytes){.data = (char *)bytes + header, .size = size};
    return bytes;
}

static void free_data(void *object) { free((void *)((keel_bytes *)object)->data); }

keel_bytes *keel_bytes_take(keel_text text) {
    keel_text_add(&text, "");
    keel_bytes *bytes = keel_counted_create(sizeof *bytes, free_data);
    *bytes = (keel_bytes){text.bytes, text.size};
    return bytes;
}

keel_bytes *keel_bytes_decode(const keel_bytes *file, keel_encoding *found) {
    return file ? keel_bytes_take(keel_text_decode(file->data, file->size, found)) : NULL;
}

bool keel_bytes_read_as(const keel_bytes *file, const keel_source *source) {
    keel_bytes *text = keel_bytes_decode(file, NULL);
    bool same = text && text->size == source->size && !memcmp(text->data, source->text, text->size);
    keel_release(text);
    return same;
}
