/* What a keel_vfs gives, as text to compare. */
#ifndef KEEL_TESTS_READING_H
#define KEEL_TESTS_READING_H

#include <keel/vfs.h>

#include "support/test.h"

static const keel_location nowhere = {0};

/* The text of the file, or the message that says why not. */
static inline const char *read_text(const keel_vfs *vfs, const char *path) {
    keel_diag diag = {0};
    keel_bytes *bytes = keel_vfs_read(vfs, path, nowhere, &diag);
    assert_int_equal(diag.errors, bytes ? 0 : 1);
    const char *text = bytes ? test_format("%s", (const char *)bytes->data) : test_said(&diag);
    keel_release(bytes);
    keel_diag_clear(&diag);
    return text;
}

/* Each path and a semicolon. It releases `paths`. */
static inline const char *joined_paths(keel_paths *paths) {
    const char *text = "";
    for (size_t i = 0; i < paths->count; i++) text = test_format("%s%s;", text, paths->items[i]);
    keel_release(paths);
    return text;
}

static inline const char *listed(const keel_vfs *vfs, const char *folder) {
    return joined_paths(keel_vfs_list(vfs, folder));
}

#endif
