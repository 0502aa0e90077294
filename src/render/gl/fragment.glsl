#if PER_VERTEX && (SUN_SHADOWS || LAMP_SHADOWS || FOG)
in vec3 v_lit_point, v_lit_normal;
#endif

out vec4 pixel; // Linear; the framebuffer encodes it.

void main() {
    Material material = material_here();
#if MASKED
    if (material.color.a < alpha_cutoff) discard;
#endif
#if DEPTH_ONLY
    pixel = vec4(1.0);
#else
    pixel = material.color;
#if PBR
    pixel.rgb = shade(material);
#elif PER_VERTEX && (SUN_SHADOWS || LAMP_SHADOWS)
    pixel.rgb *= matte_light(v_lit_point, unit(gl_FrontFacing ? v_lit_normal : -v_lit_normal));
#endif
    pixel.rgb = exposed(pixel.rgb + material.emission, PBR == 1);
#if FOG && PBR
    pixel.rgb = fogged(pixel.rgb, v_point);
#elif FOG && PER_VERTEX
    pixel.rgb = fogged(pixel.rgb, v_lit_point);
#endif
#endif
}
