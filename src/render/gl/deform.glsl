// The mesh's vertex, before its instance places it.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 9) in uvec2 table_places; // Of the instance's values and its pose.

struct Vertex {
    vec3 position, normal;
    vec4 tangent;
};

#if SKINNED || MORPHED
uniform highp sampler2D pose_table;

// draw.h says how a pose is laid out.
vec4 pose_item(int index) { return table_item(pose_table, int(table_places.y) + index); }
#endif

#if MORPHED
uniform highp sampler2D morph_table;

void morph(inout Vertex vertex) {
    ivec2 active_morphs = ivec2(pose_item(0).xy);
    int first = 1 + gl_VertexID * int(table_item(morph_table, 0).x) * 2;
    for (int i = active_morphs.x; i < active_morphs.y; i++) {
        vec2 target = pose_item(i).xy;
        int at = first + int(target.x) * 2;
        vertex.position += table_item(morph_table, at).xyz * target.y;
        vertex.normal += table_item(morph_table, at + 1).xyz * target.y;
    }
}
#endif

#if SKINNED
layout(location = 12) in uvec4 joint_places; // In the pose.
layout(location = 13) in vec4 joint_weights;

mat3x4 joint_rows(uint place) {
    return mat3x4(pose_item(int(place)), pose_item(int(place) + 1), pose_item(int(place) + 2));
}

void skin(inout Vertex vertex) {
    mat3x4 rows =
        joint_rows(joint_places.x) * joint_weights.x + joint_rows(joint_places.y) * joint_weights.y +
        joint_rows(joint_places.z) * joint_weights.z + joint_rows(joint_places.w) * joint_weights.w;
    mat3 cofactors = mat3(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz),
                          cross(rows[0].xyz, rows[1].xyz));
    float hand = dot(cofactors[0], rows[0].xyz) < 0.0 ? -1.0 : 1.0;
    vertex.position = vec4(vertex.position, 1.0) * rows;
    vertex.normal = unit(vertex.normal * cofactors) * hand;
    vertex.tangent = vec4(vec4(vertex.tangent.xyz, 0.0) * rows, vertex.tangent.w * hand);
}
#endif

Vertex deformed(vec4 tangent) {
    Vertex vertex = Vertex(position, normal, tangent);
#if MORPHED
    morph(vertex);
#endif
#if SKINNED
    skin(vertex);
#endif
    return vertex;
}
