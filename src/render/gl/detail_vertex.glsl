// Reads an instance's run of values, and places each map on the mesh.

layout(location = 2) in vec2 uv;
layout(location = 10) in vec2 second_uv;
layout(location = 11) in vec4 mesh_tangent;

const int MAP_COUNT = TEXTURED + NORMAL_MAP + OCCLUSION_MAP + EMISSIVE_MAP + METALLIC_ROUGHNESS_MAP;

int first_uniform() { return int(table_places.x) + 2 + 2 * MAP_COUNT; }

vec2 placed_uv(vec2 first_uv, int set, inout int at) {
    vec3 own = vec3(set == 1 ? second_uv : first_uv, 1.0);
#if VALUES
    at += 2;
    return vec2(dot(table_item(value_table, at).xyz, own), dot(table_item(value_table, at + 1).xyz, own));
#else
    return own.xy;
#endif
}

void pass_detail(vec2 first_uv) {
    int at = int(table_places.x);
#if VALUES
    v_emission_cutoff = table_item(value_table, at);
    v_map_strengths = table_item(value_table, at + 1).xy;
#endif
#if TEXTURED
    v_uv = placed_uv(first_uv, COLOR_SET, at);
#endif
#if NORMAL_MAP
    v_normal_uv = placed_uv(first_uv, NORMAL_SET, at);
#endif
#if OCCLUSION_MAP
    v_occlusion_uv = placed_uv(first_uv, OCCLUSION_SET, at);
#endif
#if EMISSIVE_MAP
    v_emissive_uv = placed_uv(first_uv, EMISSIVE_SET, at);
#endif
#if METALLIC_ROUGHNESS_MAP
    v_metallic_roughness_uv = placed_uv(first_uv, METALLIC_ROUGHNESS_SET, at);
#endif
}

#if CHANGES_VERTEX
void change_vertex(inout Point point);
#endif

// Lets a user's shader change the vertex, which is in the world by now, and hands the result on.
void pass_point(vec3 local, vec3 origin, inout vec3 point, inout vec3 facing) {
    vec2 first_uv = uv;
#if CHANGES_VERTEX
    Point changed = Point(point, facing, uv, local, origin, to_eye_from(point));
    load_uniforms(first_uniform());
    change_vertex(changed);
    point = changed.position;
    facing = unit(changed.normal);
    first_uv = changed.uv;
#endif
#if CHANGES_SURFACE
    v_shader_position = point;
    v_shader_normal = facing;
    v_shader_local = local;
    v_shader_uv = first_uv;
    v_shader_origin = origin;
    v_shader_uniforms = first_uniform();
#endif
    pass_detail(first_uv);
}
