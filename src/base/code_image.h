/* The functions of a program or library that is loaded in this process, from its symbol table. */
#ifndef KEEL_BASE_CODE_IMAGE_H
#define KEEL_BASE_CODE_IMAGE_H

#include "base/array.h"

typedef struct keel_image_function {
    uintptr_t address;
    const char *name;
    const char *file; /* Of a static function, without its folder; otherwise empty. */
    bool marked;      /* It is static, in a file that has cmake/engine_mark.h. */
} keel_image_function;

typedef struct keel_code_image {
    uintptr_t base, first, end; /* What is added to its addresses, and where its code lies. */
    const char *path;
    bool stripped;                             /* It names at most what it exports. */
    KEEL_ARRAY(keel_image_function) functions; /* In the order linked. */
    keel_arena arena;
} keel_code_image;

/* Finds the one that holds `address`, which reads no file. `image` starts as {0}. */
bool keel_code_image_locate(keel_code_image *image, uintptr_t address);

/* As that, for the program that was started. */
bool keel_code_image_locate_program(keel_code_image *image);

/* Fills `functions`. One whose file cannot be read counts as stripped. */
void keel_code_image_read(keel_code_image *image);

void keel_code_image_free(keel_code_image *image);

#endif
