// Shared by both stages. Keep to what GLSL 3.30 and GLSL ES 3.00 have in common.
// programs.c defines each feature as 0 or 1 ahead of this text.

const vec3 UP = vec3(0.0, 1.0, 0.0);

vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-36)); }

vec3 to_linear(vec3 srgb) {
    return mix(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, lessThan(srgb, vec3(0.04045)));
}

vec4 table_item(sampler2D table, int index) {
    return texelFetch(table, ivec2(index % TABLE_WIDTH, index / TABLE_WIDTH), 0);
}
