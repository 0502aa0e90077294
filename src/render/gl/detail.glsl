// What the vertex stage hands on about a material's maps, glow and shader. VARYING is `out` in that
// stage, and `in` in the other.

#if TEXTURED
VARYING vec2 v_uv;
#endif
#if NORMAL_MAP
VARYING vec2 v_normal_uv;
#endif
#if OCCLUSION_MAP
VARYING vec2 v_occlusion_uv;
#endif
#if EMISSIVE_MAP
VARYING vec2 v_emissive_uv;
#endif
#if METALLIC_ROUGHNESS_MAP
VARYING vec2 v_metallic_roughness_uv;
#endif
#if TANGENTS
VARYING vec4 v_tangent;
#endif
#if VALUES
uniform sampler2D value_table;
flat VARYING vec4 v_emission_cutoff;
flat VARYING vec2 v_map_strengths; // Of the normal map and the occlusion map.
#endif
#if CHANGES_SURFACE
VARYING vec3 v_shader_position;
VARYING vec3 v_shader_normal;
VARYING vec3 v_shader_local;
VARYING vec2 v_shader_uv;
flat VARYING vec3 v_shader_origin;
flat VARYING int v_shader_uniforms;
#endif

#if CHANGES_VERTEX || CHANGES_SURFACE
// As docs/shaders.md has it.
struct Point {
    vec3 position, normal;
    vec2 uv;
    vec3 local, origin, to_eye;
};

void load_uniforms(int first);
#endif
