/* The socket between Keel and an importer's process, which carries parcels both ways. */
#ifndef KEEL_IMPORT_CONDUIT_H
#define KEEL_IMPORT_CONDUIT_H

#include <keel/vfs.h>

typedef enum keel_parcel_kind {
    KEEL_PARCEL_FIND, /* The child asks, with a path. */
    KEEL_PARCEL_READ,
    KEEL_PARCEL_LIST,
    KEEL_PARCEL_ANSWER, /* The parent answers. */
    KEEL_PARCEL_REFUSAL,
    KEEL_PARCEL_INPUT, /* The child tells. */
    KEEL_PARCEL_WARNING,
    KEEL_PARCEL_ERROR,
    KEEL_PARCEL_BLOCK,
} keel_parcel_kind;

typedef struct keel_conduit {
    int socket;
    /* Asked before each read, and so each time that one has timed out. NULL waits for ever. */
    bool (*may_wait)(void *user);
    void *user;
} keel_conduit;

/* If the other end has gone, the next parcel received says so. */
void keel_conduit_send(const keel_conduit *end, keel_parcel_kind kind, const void *bytes,
                       size_t size);

/* For the caller to release. NULL if the other end has gone, or may not be waited for. */
keel_bytes *keel_conduit_receive(const keel_conduit *end, keel_parcel_kind *kind);

/* The files of the process at the other end, which `end` must outlive. */
keel_archive *keel_conduit_files(const keel_conduit *end);

/* Answers one of that archive's questions from `vfs`. Returns how many bytes of a file it gave. */
size_t keel_conduit_answer(const keel_conduit *end, const keel_vfs *vfs, keel_parcel_kind question,
                           const char *path);

#endif
