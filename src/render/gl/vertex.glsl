layout(location = 3) in vec4 vertex_color;
layout(location = 4) in vec4 row_x;
layout(location = 5) in vec4 row_y;
layout(location = 6) in vec4 row_z;
layout(location = 7) in vec4 tint;
layout(location = 8) in vec2 roughness_metallic;

out vec4 v_color;
#if PBR
out vec3 v_point;
out vec3 v_normal;
flat out vec2 v_roughness_metallic;
#elif PER_VERTEX && DOUBLE_SIDED
out vec3 v_back_color;
#endif

// Cofactors are the inverse transpose times the determinant, and exist for a flattened node too.
vec3 world_normal(vec3 own) {
    mat3 cofactors = mat3(cross(row_y.xyz, row_z.xyz), cross(row_z.xyz, row_x.xyz),
                          cross(row_x.xyz, row_y.xyz));
    vec3 turned = unit(own * cofactors);
    return dot(cofactors[0], row_x.xyz) < 0.0 ? -turned : turned;
}

// A mirrored instance turns the bitangent round.
vec4 world_tangent(vec4 own) {
    mat3 rows = mat3(row_x.xyz, row_y.xyz, row_z.xyz);
    return vec4(unit(own.xyz * rows), determinant(rows) < 0.0 ? -own.w : own.w);
}

void main() {
    Vertex vertex = deformed(mesh_tangent);
    vec3 point = vec4(vertex.position, 1.0) * mat3x4(row_x, row_y, row_z);
    vec3 facing = world_normal(vertex.normal);
    pass_point(vertex.position, vec3(row_x.w, row_y.w, row_z.w), point, facing);
    gl_Position = view_projection * vec4(point, 1.0);
    v_color = vec4(to_linear(tint.rgb), tint.a);
#if VERTEX_COLORS
    v_color *= vertex_color;
#endif
#if TANGENTS
    v_tangent = world_tangent(vertex.tangent);
#endif
#if PBR
    v_point = point;
    v_normal = facing;
    v_roughness_metallic = roughness_metallic;
#elif PER_VERTEX
#if DOUBLE_SIDED
    v_back_color = v_color.rgb * diffuse_light(point, -facing);
#endif
    v_color.rgb *= diffuse_light(point, facing);
#endif
}
