#include <keel/asset.h>

#include "support/test.h"

static const keel_model *shape_of(keel_shape shape) {
    keel_vfs *vfs = keel_vfs_open(test_folder(), NULL);
    keel_assets *assets = keel_assets_create(vfs);
    keel_release(vfs);
    const keel_model *model = keel_assets_shape(assets, shape);
    keel_assets_destroy(assets);
    return model;
}

static keel_vec3 minus(keel_vec3 a, keel_vec3 b) {
    return (keel_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static double dot(keel_vec3 a, keel_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static keel_vec3 cross(keel_vec3 a, keel_vec3 b) {
    return (keel_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Checks each triangle on the way. */
static double volume_of(const keel_mesh *mesh) {
    double volume = 0;
    for (uint32_t i = 0; i < mesh->index_count; i += 3) {
        keel_vertex a = mesh->vertices[mesh->indices[i]], b = mesh->vertices[mesh->indices[i + 1]],
                    c = mesh->vertices[mesh->indices[i + 2]];
        keel_vec3 face = cross(minus(b.position, a.position), minus(c.position, a.position));
        assert_near(dot(a.normal, a.normal), 1, 1e-5);
        assert_true(dot(face, a.normal) > 0.95 * sqrt(dot(face, face)));
        double uv_turn =
            (b.uv.x - a.uv.x) * (c.uv.y - a.uv.y) - (b.uv.y - a.uv.y) * (c.uv.x - a.uv.x);
        assert_true(uv_turn <
                    0); /* V runs down, so an image that is not mirrored turns this way. */
        volume += dot(a.position, face) / 6;
    }
    return volume;
}

TEST(shapes_are_unit_solids_that_face_outward) {
    const double volumes[] = {[KEEL_SHAPE_BOX] = 1,
                              [KEEL_SHAPE_SPHERE] = M_PI / 6,
                              [KEEL_SHAPE_CYLINDER] = M_PI / 4,
                              [KEEL_SHAPE_CONE] = M_PI / 12,
                              [KEEL_SHAPE_CAPSULE] = M_PI / 32 + M_PI / 48,
                              [KEEL_SHAPE_PLANE] = 0};
    for (keel_shape shape = 0; shape <= KEEL_SHAPE_PLANE; shape++) {
        const keel_model *model = shape_of(shape);
        assert_int_equal(model->part_count, 1);
        assert_near(volume_of(model->parts[0].mesh), volumes[shape], volumes[shape] / 50);
        assert_near(model->bounds.max.y, shape == KEEL_SHAPE_PLANE ? 0 : 0.5, 1e-6);
        assert_near(model->bounds.min.x, shape == KEEL_SHAPE_CAPSULE ? -0.25 : -0.5, 1e-6);
        keel_release(model);
    }
}

TEST(the_box_has_twelve_triangles_and_hard_edges) {
    const keel_model *box = shape_of(KEEL_SHAPE_BOX);
    assert_int_equal(box->parts[0].mesh->vertex_count, 24);
    assert_int_equal(box->parts[0].mesh->index_count, 36);
    keel_release(box);
}

TEST(the_top_of_the_planes_image_is_towards_minus_z) {
    const keel_model *plane = shape_of(KEEL_SHAPE_PLANE);
    for (int i = 0; i < 4; i++) {
        keel_vertex vertex = plane->parts[0].mesh->vertices[i];
        assert_near(vertex.uv.x, vertex.position.x + 0.5, 0);
        assert_near(vertex.uv.y, vertex.position.z + 0.5, 0);
    }
    keel_release(plane);
}
