#include "scene/ray/posed.h"

#include "scene/animation/puppet.h"

/* Where a pose's matrices are; see keel_draw_list.poses. */
enum { LOOSE_ROWS = 1, JOINT_ROWS = 4, ROWS = 3 };

keel_bounds keel_ray_bounds_of(const keel_look *look) {
    if (!look->puppet) return look->model->bounds;
    float reach = look->puppet->rig.reach;
    return (keel_bounds){{-reach, -reach, -reach}, {reach, reach, reach}};
}

static keel_f32x4 moved(const void *rows, keel_f32x4 point) {
    const keel_vec4 *row = rows;
    point[3] = 1;
    return (keel_f32x4){keel_dot4(keel_load4(row), point), keel_dot4(keel_load4(row + 1), point),
                        keel_dot4(keel_load4(row + 2), point), 0};
}

static keel_f32x4 morphed(const keel_mesh *mesh, const keel_vec4 *pose, uint32_t vertex) {
    keel_f32x4 point = keel_from3(mesh->vertices[vertex].position);
    for (size_t i = (size_t)pose->x; i < (size_t)pose->y; i++) {
        const keel_morph *morph = &mesh->deformer->morphs[(size_t)pose[i].x];
        point += keel_from3(morph->deltas[vertex].position) * pose[i].y;
    }
    return point;
}

static keel_f32x4 skinned(const keel_influence *influence, const keel_vec4 *pose,
                          keel_f32x4 point) {
    keel_f32x4 sum = {0};
    bool held = false;
    for (size_t k = 0; k < KEEL_COUNT(influence->joints); k++) {
        if (influence->weights[k] == 0) continue;
        sum += moved(pose + JOINT_ROWS + (size_t)influence->joints[k] * ROWS, point) *
               influence->weights[k];
        held = true;
    }
    return held ? sum : moved(pose + LOOSE_ROWS, point);
}

static keel_vec3 to_vec3(keel_f32x4 v) { return (keel_vec3){v[0], v[1], v[2]}; }

/* Does what the vertex shader does, to positions alone, and leaves them in the model's space. */
static keel_vertex *deform(const keel_rig *rig, const keel_rig_part *part) {
    const keel_mesh *mesh = part->mesh;
    keel_vec4 *pose = keel_alloc(keel_deformer_most_items(mesh->deformer), sizeof *pose);
    keel_rig_write(rig, part, pose);
    keel_affine to_model;
    keel_matrix_store(&rig->worlds[part->node], &to_model);
    keel_vertex *vertices = keel_alloc(mesh->vertex_count, sizeof *vertices);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        keel_f32x4 point = morphed(mesh, pose, i);
        vertices[i].position = to_vec3(mesh->deformer->joint_count
                                           ? skinned(&mesh->deformer->influences[i], pose, point)
                                           : moved(&to_model, point));
    }
    free(pose);
    return vertices;
}

/* `target` takes the model's space to the world. */
static void try_deformed(keel_ray_target target, const keel_rig *rig, const keel_line *ray,
                         keel_nearest *nearest) {
    const keel_rig_part *part = &rig->parts[target.part];
    keel_box box = keel_rig_bound(rig, part);
    keel_f32x4 half = box.half + (box.half + keel_abs4(box.center)) * KEEL_BOX_SLACK;
    keel_mesh mesh = *part->mesh;
    mesh.bounds = (keel_bounds){to_vec3(box.center - half), to_vec3(box.center + half)};
    target.mesh = &mesh;
    target.tree = NULL;
    if (!keel_ray_may_meet(&target, ray, nearest->distance)) return;
    keel_vertex *vertices = deform(rig, part);
    mesh.vertices = vertices;
    keel_ray_triangles(&target, ray, nearest);
    free(vertices);
}

void keel_ray_posed(const keel_look *look, uint32_t slot, const keel_affine *transform,
                    const keel_line *ray, keel_nearest *nearest) {
    keel_performer performer = keel_performer_at(look->world, slot);
    if (!performer.puppet) return;
    keel_mix mix;
    keel_mix_find(&mix, &performer, 1);
    keel_puppet_pose(performer.puppet, &mix);
    const keel_rig *rig = &performer.puppet->rig;
    for (uint32_t p = 0; p < look->part_count; p++) {
        keel_affine to_model = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
        bool deformed = look->parts[p].mesh->deformer != NULL;
        if (!deformed) keel_matrix_store(&rig->worlds[rig->parts[p].node], &to_model);
        keel_ray_target target = keel_ray_target_of(&look->parts[p], slot, transform, &to_model);
        target.clockwise = deformed && look->parts[p].mirrored;
        if (deformed) {
            try_deformed(target, rig, ray, nearest);
        } else {
            keel_ray_triangles(&target, ray, nearest);
        }
    }
}
