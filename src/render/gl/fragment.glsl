out vec4 pixel; // Linear; the framebuffer encodes it.

void main() {
    Material material = material_here();
#if MASKED
    if (material.color.a < alpha_cutoff) discard;
#endif
    pixel = material.color;
#if PBR
    pixel.rgb = shade(material);
#endif
    pixel.rgb += material.emission;
}
