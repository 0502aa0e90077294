// The view and its lights, for both stages.

struct Light {
    vec4 position;  // w: 1 / range^2, 0 for no range, or negative for a directional light
    vec4 direction; // towards the light; w: the slope of the cone's edge
    vec4 color;     // linear, times the intensity; w: the offset of the cone's edge
};

layout(std140) uniform View {
    mat4 view_projection;
    vec4 eye;
    vec4 ambient;
    Light sun; // The first directional light stays out of the loop, which most scenes then lack.
    ivec4 lamp_count;
    Light lamps[MAX_LIGHTS];
};

// The light that reaches `point` from `lamp`, and the direction it comes from.
vec3 arriving(Light lamp, vec3 point, out vec3 to_light) {
    to_light = lamp.direction.xyz;
    if (lamp.position.w < 0.0) return lamp.color.rgb;
    vec3 offset = lamp.position.xyz - point;
    float squared = max(dot(offset, offset), 1e-4);
    to_light = offset * inversesqrt(squared);
    float reach = squared * lamp.position.w;
    float fade = clamp(1.0 - reach * reach, 0.0, 1.0);
    float cone = clamp(dot(to_light, lamp.direction.xyz) * lamp.direction.w + lamp.color.w, 0.0, 1.0);
    return lamp.color.rgb * (fade * cone * cone / squared);
}

// Brighter from above than from below, so that shapes read in the shade. A wall gets it as given.
vec3 ambient_on(vec3 normal) { return ambient.rgb * (1.0 + 0.4 * dot(normal, UP)); }
