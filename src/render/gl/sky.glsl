// The sky's light from one direction, and the way from light to a pixel.

#if PANORAMA
uniform highp sampler2D panorama;

const float HALF_TURN = 3.14159265;

vec3 panorama_level(vec3 direction, float level) {
    vec3 v = unturned(direction);
    vec2 at = vec2(atan(v.x, 1e-20 - v.z) / (2.0 * HALF_TURN) + 0.5,
                   atan(length(v.xz), v.y) / HALF_TURN);
    return textureLod(panorama, at, level).rgb * sky_panorama.z;
}

// Each level is for 0.6 of the next one's roughness.
float level_for(float roughness) { return sky_panorama.w + 1.357 * log2(max(roughness, 1e-3)); }

// No sharper than one texel to a pixel, or a small mirror would sparkle.
vec3 sky_light(vec3 direction, float roughness) {
    float angle = max(length(dFdx(direction)), length(dFdy(direction)));
    float sharpest = log2(max(angle * float(textureSize(panorama, 0).y) / HALF_TURN, 1.0));
    return panorama_level(direction, max(level_for(roughness), min(sharpest, sky_panorama.w - 3.0)));
}
#elif SKY
// view_block.c sums the same curve for the matte light.
vec3 sky_light(vec3 direction, float roughness) {
    float alpha = roughness * roughness, blur = 0.03 + 1.5 * alpha;
    float low = 1.0 - max(direction.y, 0.0);
    vec3 above = mix(sky_zenith.rgb, sky_horizon.rgb, low * low * low * low * low);
    vec3 sharp = mix(sky_ground.rgb, above, smoothstep(-blur, blur, direction.y + 0.03));
    return mix(sharp, ambient_on(direction), min(1.5 * alpha, 1.0));
}
#endif

// `glossy` light includes the 4% that all paint mirrors.
vec3 exposed(vec3 light, bool glossy) {
#if EXPOSED
    light *= ambient.w;
#endif
#if TONE_NEUTRAL
    // Khronos PBR Neutral: takes off that 4%, and bends only the highlights.
    const float KNEE = 0.76, ROOM = 1.0 - KNEE;
    float least = min(min(light.r, min(light.g, light.b)), 0.08);
    if (glossy) light -= least - 6.25 * least * least;
    float peak = max(light.r, max(light.g, light.b));
    if (peak <= KNEE) return light;
    float bent = 1.0 - ROOM * ROOM / (peak + ROOM - KNEE);
    return mix(vec3(bent), light * (bent / peak), 1.0 / (0.15 * (peak - bent) + 1.0));
#elif TONE_FILMIC
    // Narkowicz's fit to the ACES curve.
    light *= 0.6;
    return min(light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14), 1.0);
#else
    return light;
#endif
}

#if FOG
// Fog is mixed in after exposure, so that it meets a plain background without a seam.
vec3 fog_pixel() {
    vec3 behind = fog_behind.w > 0.0 ? min(exposed(fog_behind.rgb, false), 1.0) : fog_behind.rgb;
    return mix(behind, fog_color.rgb, fog_color.w);
}

vec3 fogged(vec3 color, vec3 point) {
    return mix(fog_pixel(), min(color, 1.0), clearness(fog_shape.xyz, eye_for(point), point));
}
#endif
