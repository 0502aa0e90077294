/* Animation, as the rest of the scene sees it. A tick moves only playheads. A pose is a function of
 * those, and is worked out when a view may see its node, or a node hangs from its bones. */
#ifndef KEEL_SCENE_ANIMATION_ANIMATOR_H
#define KEEL_SCENE_ANIMATION_ANIMATOR_H

#include "scene/animation/types.h"
#include "scene/blueprint.h"
#include "scene/cull.h"

/* Start from {0}. It holds nothing that could not be worked out again. */
typedef struct keel_animator {
    keel_map puppets;                   /* By their models' addresses. */
    KEEL_ARRAY(struct keel_memo) memos; /* By the tree's slots. */
    KEEL_ARRAY(keel_node) unchecked;
    KEEL_ARRAY(keel_clip_ended) ends;

    /* The poses that views have asked for. Each stays while some node is in it. */
    KEEL_ARRAY(struct keel_placing) placings;
    KEEL_ARRAY(struct keel_placed_part) placed;
    KEEL_ARRAY(keel_vec4) table;
    KEEL_ARRAY(keel_vec4) spare;           /* Written to by lanes that no pose is cast in. */
    KEEL_ARRAY(struct keel_puppet *) busy; /* Those with poses that are yet to be worked out. */
    uint64_t version;                      /* A hash of what every node is playing. */
    uint64_t round;                        /* Counts the times that it changed. */
    uint64_t frame;

    keel_animation shown; /* For a model that is shown by itself. */
} keel_animator;

void keel_animator_free(keel_animator *animator);

/* Has a model that is shown by itself play this clip, unless it is NULL. It is not copied. */
void keel_world_show_clip(keel_world *world, const char *clip);

/* Gives a look, before it is shared, the puppet that poses it, and meshes that can be posed. */
void keel_look_animate(keel_look *look);

/* Report the clips and bones that a model lacks: those that are known from a blueprint, and those
 * that the `unchecked` nodes ask for where they are placed. */
void keel_animator_check_blueprint(keel_world *world, const keel_blueprint *blueprint);
void keel_animator_check_nodes(keel_world *world);

/* Moves every playhead on, and dispatches the ends of clips. */
void keel_animator_tick(keel_world *world);

/* Settles the nodes whose bones have moved. */
void keel_animator_move_attached(keel_world *world);

/* From the bones that a block of rows hang from to their parents. Returns the lanes that mirror. */
unsigned keel_bones_of_block(const keel_chunk *chunk, unsigned block, keel_block *out);

/* A frame: begin it, pose what each view may see, and then take the table. */
void keel_animator_begin_frame(keel_world *world, float fraction);
void keel_animator_pose_seen(const keel_culling *culling);
keel_draw_table keel_animator_table(const keel_animator *animator);

/* As keel_cull_kernels.cull, for a part of a look that has a puppet. */
uint64_t keel_cull_posed(const keel_cull_job *job, keel_instance *out);

/* The box round a node's model, in its own space, all through the clip that it is playing. */
keel_bounds keel_node_swept_bounds(keel_world *world, uint32_t node);

#endif
