// How much of a light gets past what is in its way.

#if SUN_SHADOWS || LAMP_SHADOWS
// A tent of 5 by 5 texels, from nine of the hardware's 2 by 2 comparisons.
float filtered(highp sampler2DArrayShadow maps, int layer, vec3 place) {
    float side = float(textureSize(maps, 0).x);
    vec2 corner = floor(place.xy * side + 0.5), f = place.xy * side + 0.5 - corner;
    vec2 weights[3] = vec2[3](4.0 - 3.0 * f, vec2(7.0), 1.0 + 3.0 * f);
    vec2 taps[3] = vec2[3]((3.0 - 2.0 * f) / weights[0] - 2.5, (3.0 + f) / 7.0 - 0.5,
                           f / weights[2] + 1.5);
    float sum = 0.0;
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            vec2 at = (corner + vec2(taps[x].x, taps[y].y)) / side;
            sum += weights[x].x * weights[y].y * texture(maps, vec4(at, float(layer), place.z));
        }
    }
    return sum / 144.0;
}

// A surface must not shade itself, so it is looked up from a little above: by as much as the filter
// reaches under its slope. That is measured in texels, and so suits a scene of any size.
float lit_in(highp sampler2DArrayShadow maps, int map, int layer, vec3 point, vec3 normal,
             vec3 to_light) {
    mat4 matrix = shadow_matrices[map];
    float depth = (matrix * vec4(point, 1.0)).w;
    float across = length(vec3(matrix[0].x, matrix[1].x, matrix[2].x));
    float texel = 2.0 * depth / (across * float(textureSize(maps, 0).x));
    float slope = length(cross(normal, to_light));
    vec4 clip = matrix * vec4(point + normal * (texel * (0.5 + 1.5 * slope)), 1.0);
    vec3 place = clip.xyz / clip.w * 0.5 + 0.5;
    return place.z < 1.0 ? filtered(maps, layer, place) : 1.0;
}
#endif

#if SUN_SHADOWS
uniform highp sampler2DArrayShadow sun_shadows;

float sun_share(vec3 point, vec3 normal) {
    float depth = dot(point - eye.xyz, camera_forward.xyz), share = 0.0, rest = 1.0;
    int map = int(dot(step(cascade_ends, vec4(depth)), vec4(1.0)));
    if (map == CASCADES) return 1.0;
    // Towards its end each cascade fades into the next, and the last into no shadow.
    do {
        float own = rest * min((1.0 - depth / cascade_ends[map]) / camera_forward.w, 1.0);
        share += own * lit_in(sun_shadows, map, map, point, normal, sun.direction.xyz);
        rest -= own;
    } while (++map < CASCADES && rest > 0.0); // Last, as in direct.glsl.
    return share + rest;
}
#else
float sun_share(vec3 point, vec3 normal) { return 1.0; }
#endif

#if LAMP_SHADOWS
uniform highp sampler2DArrayShadow lamp_shadows;

int cube_face(vec3 v) {
    vec3 size = abs(v);
    if (size.x >= size.y && size.x >= size.z) return v.x > 0.0 ? 0 : 1;
    if (size.y >= size.z) return v.y > 0.0 ? 2 : 3;
    return v.z > 0.0 ? 4 : 5;
}

float lamp_share(Light lamp, vec3 point, vec3 normal, vec3 to_light) {
    if (lamp.shadow.y == 0) return 1.0;
    int map = lamp.shadow.x + (lamp.shadow.y > 1 ? cube_face(-to_light) : 0);
    return lit_in(lamp_shadows, map, map - CASCADES, point, normal, to_light);
}
#else
float lamp_share(Light lamp, vec3 point, vec3 normal, vec3 to_light) { return 1.0; }
#endif
