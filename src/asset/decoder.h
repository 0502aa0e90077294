/* What a reader of a model format implements, and what it may call. */
#ifndef KEEL_ASSET_DECODER_H
#define KEEL_ASSET_DECODER_H

#include "asset/builder.h"

/* One model file being decoded. */
typedef struct keel_decoding {
    const char *path; /* A normal project path. */
    const keel_bytes *file;
    keel_diag *diag; /* Messages need no location: they are given the model's. */
    const keel_vfs *vfs;

    /* Told of every project path that is read or looked for. */
    void (*on_input)(void *listener, const char *path);
    void *listener;
} keel_decoding;

/* Gives a model block, which is checked afterwards, or NULL with a message. */
typedef keel_bytes *keel_decode_function(keel_decoding *decoding);

typedef struct keel_decoder {
    const char *extension; /* Such as ".glb"; it matches in either case. */
    const char *format;

    keel_decode_function *decode;

    /* Whether a file's header is this format's, which then wins over its extension. May be NULL. */
    bool (*recognizes)(const keel_bytes *file);
} keel_decoder;

/* Copies `decoder`, whose strings must outlive `assets`. The last one for an extension wins. */
void keel_assets_add_decoder(keel_assets *assets, const keel_decoder *decoder);

/* Other files are reached through these, by their paths from the model's folder, so that the
 * model is loaded again when one of them changes or appears. */
keel_bytes *keel_decoding_read(keel_decoding *decoding, const char *relative, keel_diag *diag);
bool keel_decoding_finds(keel_decoding *decoding, const char *relative);

/* The project path that those use, which the caller frees. */
char *keel_decoding_path(keel_decoding *decoding, const char *relative);

/* Reports `cannot load the model "path": ...` and returns false. */
bool keel_decoding_fail(keel_decoding *decoding, const char *format, ...) KEEL_PRINTF(2);

/* Reports the errors in `causes` as warnings that the model goes without `what`, and clears it. */
void keel_decoding_go_without(keel_decoding *decoding, const char *what, keel_diag *causes);

/* Runs the decoder and loads the textures. NULL, with a message, on failure. */
keel_model *keel_decode_model(keel_assets *assets, const keel_decoder *decoder,
                              keel_decoding *decoding);

#endif
