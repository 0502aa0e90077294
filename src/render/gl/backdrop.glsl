// Both stages of the sky behind everything: one triangle over the whole picture.

#if VERTEX_STAGE
out vec3 v_direction;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    mat4 rows = transpose(view_projection);
    vec3 right = rows[0].xyz, up = rows[1].xyz;
    // Parallel rays would all see one colour, so they are given a modest angle of view.
    float spread = rows[3].xyz == vec3(0.0) ? 0.4 * length(up) : 1.0;
    v_direction = camera_forward.xyz +
                  spread * (corner.x * right / dot(right, right) + corner.y * up / dot(up, up));
    gl_Position = vec4(corner, 1.0, 1.0);
}
#else
in vec3 v_direction;
out vec4 pixel;

vec3 seen(vec3 direction) {
    vec3 light = sky_light(direction, sky_horizon.w);
#if SUN && !PANORAMA
    float angle = distance(direction, sun.direction.xyz);
    float disc = 1.0 - smoothstep(0.012, 0.016, angle);
    float halo = 0.2 * exp(-4.0 * angle) + 0.8 * exp(-24.0 * angle);
    float risen = smoothstep(-0.02, 0.0, direction.y);
    light += sun.color.rgb * (sky_zenith.w * risen * (12.0 * disc + halo));
#endif
    return light;
}

void main() {
    vec3 direction = unit(v_direction);
    vec3 color = min(exposed(seen(direction), false), 1.0);
#if FOG
    // The ground is lost in fog long before the horizon, so the sky must fade to it there.
    color = mix(color, fog_pixel(), exp(-14.0 * max(direction.y, 0.0)));
#endif
    pixel = vec4(color, 1.0);
}
#endif
