#include "vfs/resources_cfg.h"

#include "base/array.h"
#include "base/diag.h"
#include "base/encoding.h"
#include "base/text.h"
#include "vfs/bytes.h"
#include "vfs/path.h"

typedef struct place {
    const char *path; /* From the project's root. */
    bool is_zip;
    uint32_t group, line;
} place;

typedef struct listing {
    const keel_mounting *mounting;
    keel_source *source;
    keel_arena arena;
    KEEL_ARRAY(place) places;
    uint32_t group;
} listing;

static char *trim(char *text) {
    text += strspn(text, " \t");
    for (size_t size = strlen(text); size > 0 && strchr(" \t", text[size - 1]);) text[--size] = 0;
    return text;
}

static keel_location line_of(const listing *list, uint32_t line) {
    return (keel_location){list->source, line, 1};
}

/* As in OGRE, a place that is not there is skipped: these files list those of many machines. */
static void add_place(listing *list, const char *written, place found) {
    char *folder =
        keel_file_path_folder(keel_file_path_is_absolute(written) ? "" : list->mounting->path);
    char *joined = keel_file_path_join(folder, written), *normal = keel_file_path_normalize(joined);
    if (normal && keel_vfs_info(list->mounting->vfs, normal).kind != KEEL_ENTRY_MISSING) {
        found.path = keel_arena_text(&list->arena, normal);
        KEEL_PUSH(list->places, found);
    } else {
        keel_report(
            list->mounting->diag, KEEL_WARNING, line_of(list, found.line), "\"%s\" is skipped: %s",
            written,
            normal
                ? "there is no such folder or zip"
                : "it is outside the project; move it inside, and write its path from this file");
    }
    free(normal);
    free(joined);
    free(folder);
}

static bool read_line(listing *list, char *text, uint32_t line) {
    list->group += *text == '[';
    if (strchr("#@[", *text)) return true;
    char *value = text + strcspn(text, "=:\t");
    if (*value) *value++ = 0;
    value = trim(value + strspn(value, "=:\t "));
    const char *type = trim(text);
    bool is_zip = keel_same_folded(type, "Zip");
    if (!*value || (!is_zip && !keel_same_folded(type, "FileSystem")))
        return KEEL_FAIL(list->mounting->diag, line_of(list, line),
                         "expected [Group], FileSystem=FOLDER or Zip=FILE");
    add_place(list, value, (place){.is_zip = is_zip, .group = list->group, .line = line});
    return true;
}

static bool read_places(listing *list) {
    keel_stream *lines = keel_memory_stream_create(list->source->text, list->source->size);
    const char *text;
    bool good = true;
    for (uint32_t line = 1; good && (text = keel_stream_line(lines)); line++)
        good = read_line(list, trim(keel_arena_text(&list->arena, text)), line);
    keel_release(lines);
    return good;
}

/* The order in which OGRE searches: by group, and within one, folders before zips. */
static int compare_places(const void *left, const void *right) {
    const place *a = left, *b = right;
    if (a->group != b->group) return a->group < b->group ? -1 : 1;
    if (a->is_zip != b->is_zip) return a->is_zip ? 1 : -1;
    return (a->line > b->line) - (a->line < b->line);
}

bool keel_mount_resources_cfg(const keel_mounting *mounting) {
    listing list = {.mounting = mounting};
    keel_bytes *text = keel_vfs_read_within(mounting->vfs, mounting->path, KEEL_TEXT_LIMIT,
                                            mounting->where, mounting->diag);
    if (!text) return false;
    list.source = keel_source_decode(mounting->path, text->data, text->size, NULL);
    bool mounted = read_places(&list);
    if (list.places.count)
        qsort(list.places.items, list.places.count, sizeof(place), compare_places);
    for (size_t i = list.places.count; mounted && i-- > 0;) { /* The last mount wins. */
        const place *next = &list.places.items[i];
        mounted = keel_vfs_mount_as(mounting->vfs, next->path, "zip", line_of(&list, next->line),
                                    mounting->diag);
    }
    keel_release(text);
    keel_release(list.source);
    KEEL_ARRAY_FREE(list.places);
    keel_arena_free(&list.arena);
    return mounted;
}
