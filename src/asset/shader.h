/* Reads a user's GLSL just far enough to find what it declares. The driver judges the rest. */
#ifndef KEEL_ASSET_SHADER_H
#define KEEL_ASSET_SHADER_H

#include <keel/asset.h>

/* NULL, with messages at the file's own lines, if its declarations are at fault. */
const keel_shader *keel_shader_read(const keel_bytes *file, const char *path, keel_diag *diag);

/* As keel_assets_image. */
const keel_shader *keel_assets_shader(keel_assets *assets, const char *path, keel_location where,
                                      keel_diag *diag);

/* "float", "vec2" and so on. */
const char *keel_uniform_type_name(keel_uniform_type type);

#endif
