/* The files of src/editor/page, which the build puts in the program. */
#ifndef KEEL_EDITOR_HTTP_PAGE_H
#define KEEL_EDITOR_HTTP_PAGE_H

#include <stddef.h>

typedef struct keel_page_file {
    const char *path; /* Below that folder. NULL ends the list. */
    const char *bytes;
    size_t size;
} keel_page_file;

extern const keel_page_file keel_page_files[];

#endif
