// What the surface is made of at this pixel, before any light falls on it.

in vec4 v_color;
uniform sampler2D image, normal_map, occlusion_map, emissive_map, metallic_roughness_map;
#if VALUES
#define alpha_cutoff v_emission_cutoff.w
#else
uniform float alpha_cutoff;
const vec2 v_map_strengths = vec2(1.0);
#endif
#if PBR
in vec3 v_point;
in vec3 v_normal;
flat in vec2 v_roughness_metallic;
#elif PER_VERTEX && DOUBLE_SIDED
in vec3 v_back_color;
#endif

struct Material {
    vec4 color;
    vec3 normal, emission;
    float roughness, metallic, occlusion;
};

#if PBR && NORMAL_MAP
// The way that u grows, and whether the image's top is to the left of that.
vec4 tangent_here(vec3 normal) {
#if TANGENTS
    return v_tangent;
#else
    vec3 across = dFdx(v_point), up = dFdy(v_point);
    vec2 uv_across = dFdx(v_normal_uv), uv_up = dFdy(v_normal_uv);
    float area = uv_across.x * uv_up.y - uv_up.x * uv_across.y;
    vec3 tangent = (across * uv_up.y - up * uv_across.y) * sign(area);
    return vec4(tangent, -dot(cross(across, up), normal) * sign(area));
#endif
}

vec3 bumped(vec3 normal) {
    vec4 along = tangent_here(normal);
    vec3 tangent = unit(along.xyz - normal * dot(normal, along.xyz));
    vec3 bitangent = cross(normal, tangent) * sign(along.w);
    vec3 bump = texture(normal_map, v_normal_uv).xyz * 2.0 - 1.0;
    return unit((tangent * bump.x + bitangent * bump.y) * v_map_strengths.x + normal * bump.z);
}
#endif

void apply_maps(inout Material material) {
#if PBR && NORMAL_MAP
    material.normal = bumped(material.normal);
#endif
#if OCCLUSION_MAP
    material.occlusion = mix(1.0, texture(occlusion_map, v_occlusion_uv).r, v_map_strengths.y);
#endif
#if METALLIC_ROUGHNESS_MAP
    vec4 finish = texture(metallic_roughness_map, v_metallic_roughness_uv);
    material.roughness *= finish.g;
    material.metallic *= finish.b;
#endif
#if VALUES
    material.emission = v_emission_cutoff.rgb;
#endif
#if EMISSIVE_MAP
    material.emission *= texture(emissive_map, v_emissive_uv).rgb;
#endif
}

#if CHANGES_SURFACE
void change_surface(Point point, inout Material material);

void apply_shader(inout Material material) {
    vec3 facing = gl_FrontFacing ? unit(v_shader_normal) : -unit(v_shader_normal);
    load_uniforms(v_shader_uniforms);
    change_surface(Point(v_shader_position, facing, v_shader_uv, v_shader_local, v_shader_origin,
                         to_eye_from(v_shader_position)),
                   material);
    material.normal = unit(material.normal);
    material.roughness = clamp(material.roughness, 0.0, 1.0);
    material.metallic = clamp(material.metallic, 0.0, 1.0);
}
#endif

Material material_here() {
    Material material = Material(v_color, UP, vec3(0.0), 1.0, 0.0, 1.0);
#if PER_VERTEX && DOUBLE_SIDED
    if (!gl_FrontFacing) material.color.rgb = v_back_color;
#endif
#if TEXTURED
    material.color *= texture(image, v_uv);
#endif
#if PBR
    material.normal = unit(v_normal);
    material.roughness = v_roughness_metallic.x;
    material.metallic = v_roughness_metallic.y;
#endif
    apply_maps(material);
#if PBR && DOUBLE_SIDED
    if (!gl_FrontFacing) material.normal = -material.normal;
#endif
#if CHANGES_SURFACE
    apply_shader(material);
#endif
    return material;
}
