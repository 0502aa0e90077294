/* What every room shares: small value types, counted references and diagnostics.
 *
 * In all the headers:
 *   - A counted object is dropped with keel_release, and any other that a `_create` call made with
 *     its `_destroy`. Both accept NULL. A pointer from a getter is borrowed.
 *   - Descs are copied, 0 selects the default, and one with nothing required may be NULL. So may a
 *     pointer for a single result that is not wanted.
 *   - A call that fails returns false, NULL or zeros. It reports to its `diag`; or else to the one
 *     that its object was made with; or else to standard error. The object itself must be valid.
 *   - Running out of memory ends the process with a message.
 *   - A name that ends in `_` is private. */
#ifndef KEEL_BASE_H
#define KEEL_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#define KEEL_VERSION "0.1.0"

#ifdef __cplusplus
#define KEEL_LINKAGE extern "C"
#else
#define KEEL_LINKAGE extern
#endif

#if defined(__GNUC__)
#define KEEL_API KEEL_LINKAGE __attribute__((visibility("default")))
#define KEEL_PRINTF(format_at) __attribute__((format(printf, (format_at), (format_at) + 1)))
#else
#define KEEL_API KEEL_LINKAGE
#define KEEL_PRINTF(format_at)
#endif

typedef struct keel_vec2 {
    float x, y;
} keel_vec2;

typedef struct keel_vec3 {
    float x, y, z;
} keel_vec3;

typedef struct keel_vec4 {
    float x, y, z, w;
} keel_vec4;

/* sRGB, each from 0 to 1. */
typedef struct keel_color {
    float r, g, b, a;
} keel_color;

/* An affine transform, row-major: a point p goes to rows * (p, 1). */
typedef struct keel_affine {
    float rows[3][4];
} keel_affine;

KEEL_API keel_vec3 keel_affine_apply(const keel_affine *transform, keel_vec3 point);

/* The point that goes to `image`. False, with nothing written, if there is no one finite point. */
KEEL_API bool keel_affine_undo(const keel_affine *transform, keel_vec3 image, keel_vec3 *point);

/* Counted references.
 *
 * An object that a header calls "counted" starts with one reference, which its maker owns, and is
 * freed with its last. These calls are safe from any thread and accept NULL. */
KEEL_API void *keel_retain(const void *counted); /* Returns its argument. */
KEEL_API void keel_release(const void *counted);
KEEL_API size_t keel_reference_count(const void *counted);

/* A weak reference sees a counted object without keeping it alive. Once the object has ended, it
 * keeps only the object's own block of memory. These too are safe from any thread and accept NULL.
 */
typedef struct keel_weak keel_weak;

KEEL_API keel_weak *keel_weak_create(const void *counted);
KEEL_API void *keel_weak_lock(keel_weak *weak); /* A new reference, or NULL if it has ended. */
KEEL_API void keel_weak_destroy(keel_weak *weak);

/* The text of a file, kept so that messages can quote it. Counted and immutable. */
typedef struct keel_source {
    const char *path;
    const char *text; /* UTF-8, followed by a NUL. */
    size_t size;
} keel_source;

/* Copies `path` and `text`. */
KEEL_API keel_source *keel_source_create(const char *path, const char *text, size_t size);

/* A place in a source. Lines and columns start at 1 and columns count code points. Line 0 means
 * the file as a whole, and {0} is nowhere. It holds no reference to the source, which must be one
 * that Keel made. */
typedef struct keel_location {
    const keel_source *source;
    uint32_t line, column;
} keel_location;

typedef enum keel_severity { KEEL_ERROR, KEEL_WARNING, KEEL_NOTE } keel_severity;

typedef struct keel_message {
    keel_severity severity;
    const char *file; /* NULL if it is about no file. */
    uint32_t line, column;
    const char *text;
    const char *quote; /* The line it points at, or NULL. */
} keel_message;

/* A list of messages. Start from {0} and end with keel_diag_clear. A call that takes one appends
 * to it, and accepts NULL from a caller that wants no messages. It owns their text, which lasts
 * until it is cleared. For one thread at a time. */
typedef struct keel_diag {
    keel_message *messages;
    size_t count;
    size_t errors; /* How many of the messages are errors. */
    struct keel_diag_state *state_;
} keel_diag;

/* Appends a message unless an equal one is there already. A note belongs to the message before
 * it, and is dropped with it. */
KEEL_API void keel_report(keel_diag *diag, keel_severity severity, keel_location where,
                          const char *format, ...) KEEL_PRINTF(4);

/* Writes each message as `file:line:column: error: text`, then the line and a caret. NULL as the
 * stream is standard error. */
KEEL_API void keel_diag_print(const keel_diag *diag, FILE *stream);

/* Frees the messages. The list can be used again. */
KEEL_API void keel_diag_clear(keel_diag *diag);

#endif
