/* Apart from model_trial.c, since the scene and the model block use the same names. */
#include "fuzz/model_trial.h"
#include "scene/ray/triangles.h"
#include "support/test.h"

void model_cast_ray(const keel_mesh *mesh) {
    keel_box_tree *tree = NULL;
    keel_ray_target target = {mesh, &tree, {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}, .slot = 1};
    keel_line ray = {{0.25, 0.25, 9}, {0, 0, -1}};
    keel_nearest nearest = {.distance = 100};
    if (keel_ray_may_meet(&target, &ray, nearest.distance))
        keel_ray_triangles(&target, &ray, &nearest);
    require(nearest.distance >= 0 && nearest.distance <= 100);
    keel_release(tree);
}
