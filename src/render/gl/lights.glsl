// The view and its lights, for both stages. view_block.h has the same layout.

struct Light {
    vec4 position;  // w: 1 / range^2, 0 for no range, or negative for a directional light
    vec4 direction; // towards the light; w: the slope of the cone's edge
    vec4 color;     // linear, times the intensity; w: the offset of the cone's edge
    ivec4 shadow;   // x: its first shadow map; y: how many it has
};

const int CASCADES = 4, SHADOW_MAPS = 20, SLABS = 64, MOST_LAMPS = 64;

layout(std140) uniform View {
    mat4 view_projection;
    vec4 eye;
    vec4 ambient; // w: the exposure, as a factor
    Light sun; // The first directional light stays out of the loop, which most scenes then lack.

    vec4 sky_zenith;  // w: the sun's glow
    vec4 sky_horizon; // w: the backdrop's blur
    vec4 sky_ground;
    vec4 sky_panorama; // The cosine and sine of its turn, its intensity, and its last level.
    vec4 sky_matte[9];
    vec4 fog_color;  // w: how much of this, against what is behind
    vec4 fog_behind; // w: 1 if that is the sky, which is exposed
    vec4 fog_shape;  // Its start, density and thinning.

    vec4 cascade_ends;
    vec4 camera_forward; // w: the share of a cascade over which the next fades in
    mat4 shadow_matrices[SHADOW_MAPS];

    vec4 slab_origin, slab_scale;
    uvec4 slabs[3 * SLABS]; // For each slab of space along each axis, a bit for each lamp in it.
    Light lamps[MOST_LAMPS];
};

// Where the line of sight to `point` starts.
vec3 eye_for(vec3 point) {
#if ORTHOGRAPHIC
    return point - camera_forward.xyz * dot(point - eye.xyz, camera_forward.xyz);
#else
    return eye.xyz;
#endif
}

vec3 to_eye_from(vec3 point) {
#if ORTHOGRAPHIC
    return -camera_forward.xyz;
#else
    return unit(eye.xyz - point);
#endif
}

// The lamps that may reach `point`.
uvec2 lamps_near(vec3 point) {
    ivec3 at = ivec3(clamp((point - slab_origin.xyz) * slab_scale.xyz, 0.0, float(SLABS - 1)));
    return slabs[at.x].xy & slabs[SLABS + at.y].xy & slabs[2 * SLABS + at.z].xy;
}

// Removes a lamp from the set. A float's exponent finds the bit, as GLSL 3.30 has no findLSB.
int take_lamp(inout uvec2 set) {
    bool low = set.x != 0u;
    uint word = low ? set.x : set.y;
    uint bit = word & (~word + 1u);
    set ^= low ? uvec2(bit, 0u) : uvec2(0u, bit);
    return int(floatBitsToUint(float(bit)) >> 23) - (low ? 127 : 95);
}

// The light that reaches `point` from `lamp`, and the direction it comes from.
vec3 arriving(Light lamp, vec3 point, out vec3 to_light) {
#if AIMED_LAMPS
    to_light = lamp.direction.xyz;
    if (lamp.position.w < 0.0) return lamp.color.rgb;
#endif
    vec3 offset = lamp.position.xyz - point;
    float squared = max(dot(offset, offset), 1e-4);
    to_light = unit(offset);
    float reach = squared * lamp.position.w;
    float fade = clamp(1.0 - reach * reach, 0.0, 1.0);
#if AIMED_LAMPS
    float cone = clamp(dot(to_light, lamp.direction.xyz) * lamp.direction.w + lamp.color.w, 0.0, 1.0);
    fade = fade * cone * cone;
#endif
    return lamp.color.rgb * (fade / squared);
}

// From the world to the panorama.
vec3 unturned(vec3 v) {
    return vec3(sky_panorama.x * v.x - sky_panorama.y * v.z, v.y,
                sky_panorama.y * v.x + sky_panorama.x * v.z);
}

// What white matte paint that faces this way gets from all round.
vec3 ambient_on(vec3 normal) {
#if PANORAMA
    vec3 n = unturned(normal);
    vec4 light = sky_matte[0] + sky_matte[1] * n.x + sky_matte[2] * n.y + sky_matte[3] * n.z +
                 sky_matte[4] * (n.x * n.y) + sky_matte[5] * (n.y * n.z) +
                 sky_matte[6] * (n.z * n.x) + sky_matte[7] * (3.0 * n.y * n.y - 1.0) +
                 sky_matte[8] * (n.x * n.x - n.z * n.z);
    return max(light.rgb, 0.0);
#elif SKY
    float up = normal.y;
    return max((sky_matte[0] + sky_matte[2] * up + sky_matte[7] * (3.0 * up * up - 1.0)).rgb, 0.0);
#else
    // Brighter from above than from below, so that shapes read. A wall gets it as given.
    return ambient.rgb * (1.0 + 0.4 * dot(normal, UP));
#endif
}
