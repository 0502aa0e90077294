// Shared by both stages. Keep to what GLSL 3.30 and GLSL ES 3.00 have in common.
// programs.c defines each feature as 0 or 1 ahead of this text.

const vec3 UP = vec3(0.0, 1.0, 0.0);

vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-36)); }

// For values from 0 to 1. The curve is a fit to sRGB's power, within 0.011% of it for every byte:
// in a software renderer, pow would be the dearest part of a vertex.
vec3 to_linear(vec3 c) {
    vec3 high = 0.80114909 + c * (-0.60796856 + c * (0.39139047 - c * 0.11279928));
    vec3 curve = 0.00086081 + c * (0.03494693 + c * (0.49242046 + c * high));
    return mix(curve, c * (1.0 / 12.92), lessThan(c, vec3(0.04045)));
}

vec4 table_item(sampler2D table, int index) {
    return texelFetch(table, ivec2(index % TABLE_WIDTH, index / TABLE_WIDTH), 0);
}
