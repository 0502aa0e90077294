/* The hierarchy. */
#include "import/glb/writer.h"

#include <cglm/quat.h>

/* The cosine between two axes beyond which they are not taken as square. */
#define SHEAR_TOLERANCE 1e-3F

/* Makes `axes` a rotation, and returns the scale that was taken out of them. */
static keel_vec3 take_scale(mat3 axes) {
    vec3 scale;
    for (int i = 0; i < 3; i++) {
        scale[i] = hypotf(hypotf(axes[i][0], axes[i][1]), axes[i][2]);
        if (isnormal(scale[i])) glm_vec3_divs(axes[i], scale[i], axes[i]);
    }
    for (int i = 0; i < 3; i++)
        if (!isnormal(scale[i])) glm_vec3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3], axes[i]);
    if (glm_mat3_det(axes) < 0) {
        scale[0] = -scale[0];
        glm_vec3_negate(axes[0]);
    }
    return (keel_vec3){scale[0], scale[1], scale[2]};
}

static bool is_sheared(mat3 axes) {
    for (int i = 0; i < 3; i++)
        if (fabsf(glm_vec3_dot(axes[i], axes[(i + 1) % 3])) > SHEAR_TOLERANCE) return true;
    return false;
}

void keel_glb_make_unit(float rotation[4]) {
    float length = hypotf(hypotf(rotation[0], rotation[1]), hypotf(rotation[2], rotation[3]));
    for (int i = 0; i < 4; i++)
        rotation[i] = isnormal(length) ? rotation[i] / length : (float)(i == 3);
}

/* glTF animates only a node that is in parts, and has no way to say shear. */
static json_t *describe_node(const keel_glb *glb, const keel_block_node *node) {
    mat3 axes;
    vec3 position;
    for (int r = 0; r < 3; r++) {
        position[r] = node->local.rows[r][3];
        for (int c = 0; c < 3; c++) axes[c][r] = node->local.rows[r][c];
    }
    keel_vec3 scale = take_scale(axes);
    if (is_sheared(axes))
        keel_report(glb->diag, KEEL_WARNING, glb->where,
                    "the node \"%s\" loses its shear, which glTF cannot hold",
                    (const char *)keel_block_at(glb->block, node->name));
    versor rotation;
    glm_mat3_quat(axes, rotation);
    keel_glb_make_unit(rotation);
    return json_pack("{so* so so so}", "name", keel_glb_name(glb, node->name), "translation",
                     keel_glb_floats(position, 3), "rotation", keel_glb_floats(rotation, 4),
                     "scale", keel_glb_floats((vec3){scale.x, scale.y, scale.z}, 3));
}

static void adopt(keel_glb *glb, int parent, int child) {
    keel_glb_append(keel_glb_item(glb, "nodes", parent), "children", json_integer(child));
}

int keel_glb_add_child(keel_glb *glb, int parent) {
    int child = keel_glb_append(glb->root, "nodes", json_object());
    adopt(glb, parent, child);
    return child;
}

void keel_glb_write_nodes(keel_glb *glb) {
    const keel_block_node *nodes = keel_block_at(glb->block, glb->block->nodes);
    int count = (int)glb->block->nodes.count, roots = 0;
    if (count == 0) return;
    for (int i = 0; i < count; i++) {
        keel_glb_append(glb->root, "nodes", describe_node(glb, &nodes[i]));
        roots += nodes[i].parent == KEEL_BLOCK_NONE;
    }
    /* A skin's joints must have a root in common. */
    int top = roots > 1 ? keel_glb_append(glb->root, "nodes", json_object()) : 0;
    for (int i = 0; i < count; i++)
        if (i != top)
            adopt(glb, nodes[i].parent == KEEL_BLOCK_NONE ? top : (int)nodes[i].parent, i);
    keel_glb_append(keel_glb_item(glb, "scenes", 0), "nodes", json_integer(top));
}
