// What the surface is made of at this pixel, before any light falls on it.

in vec4 v_color;
#if TEXTURED
in vec2 v_uv;
uniform sampler2D image;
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
#if DOUBLE_SIDED
    if (!gl_FrontFacing) material.normal = -material.normal;
#endif
    material.roughness = v_roughness_metallic.x;
    material.metallic = v_roughness_metallic.y;
#endif
    return material;
}
