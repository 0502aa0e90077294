// The light that a material sends to the eye: from all round, and then direct.

#if PBR
#if SKY
// The split sum, by Karis's fit, and after Fdez-Aguera the light that bounces more than once,
// without which rough metal is too dark.
vec3 surroundings(Surface surface) {
    vec4 fit = surface.roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    float rim = min(fit.x * fit.x, exp2(-9.28 * surface.n_eye)) * fit.x + fit.y;
    vec2 sums = vec2(-1.04, 1.04) * rim + fit.zw;
    vec3 once = max(surface.specular * sums.x + sums.y, 0.0);
    float missed = 1.0 - sums.x - sums.y;
    vec3 mean = mix(surface.specular, vec3(1.0), 1.0 / 21.0);
    vec3 again = once * mean * missed / (1.0 - mean * missed);
    // A rough surface's highlight leans towards its normal.
    float alpha = surface.roughness * surface.roughness;
    vec3 toward = unit(mix(reflect(-surface.to_eye, surface.normal), surface.normal, alpha));
    return once * sky_light(toward, surface.roughness) +
           (again + surface.diffuse * (1.0 - once - again)) * ambient_on(surface.normal);
}
#else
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
#endif

vec3 shade(Material material) {
    Surface surface;
    surface.normal = material.normal;
    surface.to_eye = to_eye_from(v_point);
    surface.n_eye = max(abs(dot(surface.normal, surface.to_eye)), 1e-4);
    surface.diffuse = material.color.rgb * (1.0 - material.metallic);
    surface.specular = mix(vec3(0.04), material.color.rgb, material.metallic);
    surface.roughness = max(material.roughness, 0.06); // A mirror would show no highlight.

    vec3 light = surroundings(surface) * material.occlusion;
    vec3 facing = unit(DOUBLE_SIDED == 1 && !gl_FrontFacing ? -v_normal : v_normal);
    add_direct_light(light, surface, v_point, facing);
    return light;
}
#endif
