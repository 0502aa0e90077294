/* Finding a model's clips, bones and morph targets. Files often leave them unnamed, so each also
 * answers to its number, counted from 0. */
#ifndef KEEL_ASSET_RIG_NAMES_H
#define KEEL_ASSET_RIG_NAMES_H

#include <keel/asset.h>

/* A bone is any node of the model's file. */
typedef enum keel_named { KEEL_NAMED_CLIP, KEEL_NAMED_BONE, KEEL_NAMED_MORPH } keel_named;

/* These give an index, or UINT32_MAX. */
uint32_t keel_model_find_clip(const keel_model *model, const char *name);
uint32_t keel_model_find_bone(const keel_model *model, const char *name);
uint32_t keel_mesh_find_morph(const keel_mesh *mesh, const char *name);

/* Whether the model has it. If not, reports those that it has. */
bool keel_model_require(const keel_model *model, keel_named sort, const char *name,
                        keel_location where, keel_diag *diag);

/* From a bone to the model, at rest. */
keel_affine keel_model_resting_bone(const keel_model *model, uint32_t bone);

#endif
