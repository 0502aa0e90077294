// The light that comes straight from the sun and the lamps, for both stages.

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
#else
struct Surface {
    vec3 normal;
};

// Lambert alone.
vec3 reflected(Surface surface, vec3 to_light) {
    return vec3(max(dot(surface.normal, to_light), 0.0));
}
#endif

// Shadows follow `facing`, the normal of the shape itself, not the bumps of a normal map.
void add_direct_light(inout vec3 light, Surface surface, vec3 point, vec3 facing) {
#if SUN
    light += sun.color.rgb * reflected(surface, sun.direction.xyz) * sun_share(point, facing);
#endif
#if LAMPS
    uvec2 rest = lamps_near(point);
    if (rest == uvec2(0u)) return;
    // The test is last, since a software renderer runs the rest of the turn in which a loop ends.
    do {
        Light lamp = lamps[take_lamp(rest)];
        vec3 to_light;
        vec3 color = arriving(lamp, point, to_light);
        if (color != vec3(0.0) && dot(surface.normal, to_light) > 0.0)
            light += color * reflected(surface, to_light) * lamp_share(lamp, point, facing, to_light);
    } while (rest != uvec2(0u));
#endif
}

#if PER_VERTEX
vec3 matte_light(vec3 point, vec3 normal) {
    vec3 light = ambient_on(normal);
    add_direct_light(light, Surface(normal), point, normal);
    return light;
}
#endif
