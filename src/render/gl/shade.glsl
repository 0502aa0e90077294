// The light that a material sends to the eye.

#if PBR
struct Surface {
    vec3 normal, to_eye;
    vec3 diffuse, specular; // The second is the reflectance when seen head on.
    float roughness, n_eye;
};

float grazing(float cosine) {
    float rest = 1.0 - min(cosine, 1.0);
    float squared = rest * rest;
    return squared * squared * rest;
}

// Lambert, and GGX with Smith's masking and Schlick's Fresnel term. Both are scaled by pi, so that
// a light of intensity 1 makes white paint white.
vec3 reflected(Surface surface, vec3 to_light) {
    vec3 halfway = unit(to_light + surface.to_eye);
    float n_light = max(dot(surface.normal, to_light), 0.0);
    float n_half = clamp(dot(surface.normal, halfway), 0.0, 1.0);
    float alpha = surface.roughness * surface.roughness;
    float lobe = alpha / (1.0 - n_half * n_half + n_half * n_half * alpha * alpha);
    float masking = 0.5 / mix(2.0 * n_light * surface.n_eye, n_light + surface.n_eye, alpha);
    vec3 fresnel = mix(surface.specular, vec3(1.0), grazing(dot(to_light, halfway)));
    return (surface.diffuse + fresnel * (lobe * lobe * masking)) * n_light;
}

// The ambient light as a sky over a darker ground, with a horizon that blurs with roughness. It
// gives metal something to mirror.
vec3 surroundings(Surface surface) {
    float height = dot(reflect(-surface.to_eye, surface.normal), UP);
    float blur = 0.1 + 1.2 * surface.roughness;
    vec3 sky = ambient.rgb * mix(0.6, 2.6, smoothstep(-blur, blur, height));
    vec3 rim = max(vec3(1.0 - surface.roughness), surface.specular);
    vec3 fresnel = mix(surface.specular, rim, 0.5 * grazing(surface.n_eye));
    return surface.diffuse * (1.0 - fresnel) * ambient_on(surface.normal) + fresnel * sky;
}

vec3 shade(Material material) {
    Surface surface;
    surface.normal = material.normal;
    surface.to_eye = unit(eye.xyz - v_point);
    surface.n_eye = max(abs(dot(surface.normal, surface.to_eye)), 1e-4);
    surface.diffuse = material.color.rgb * (1.0 - material.metallic);
    surface.specular = mix(vec3(0.04), material.color.rgb, material.metallic);
    surface.roughness = max(material.roughness, 0.06); // A mirror would show no highlight.

    vec3 light = surroundings(surface) * material.occlusion;
#if SUN
    light += sun.color.rgb * reflected(surface, sun.direction.xyz);
#endif
#if LAMPS
    for (int i = 0; i < lamp_count.x; i++) {
        vec3 to_light;
        vec3 lamp_color = arriving(lamps[i], v_point, to_light);
        light += lamp_color * reflected(surface, to_light);
    }
#endif
    return light;
}
#endif
