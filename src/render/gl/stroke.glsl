// Both stages of per-frame geometry: triangles, lines and sprites.

#if VERTEX_STAGE
uniform mat4 to_clip;

layout(location = 0) in vec4 place; // w: a sprite's size
layout(location = 1) in vec4 shape; // A corner's uv, or a sprite's stretch and angle.
layout(location = 2) in vec4 paint;

out vec2 stroke_uv;
out vec4 stroke_color;
out vec3 stroke_point;

#if SPRITES
uniform vec3 right, up; // The picture's, in the stroke's space.

// `corner` is from -0.5 to 0.5 each way.
vec3 sprite_corner(vec2 corner) {
    vec2 stretch = vec2(dot(shape.xyz, right), dot(shape.xyz, up));
    float extra = length(stretch);
    vec2 top = extra > 1e-6 ? stretch / extra : vec2(-sin(shape.w), cos(shape.w));
    vec2 offset = vec2(top.y, -top.x) * corner.x * place.w + top * corner.y * (place.w + extra);
    return place.xyz + right * offset.x + up * offset.y;
}
#endif

void main() {
#if SPRITES
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec3 point = sprite_corner(corner - 0.5);
    stroke_uv = vec2(corner.x, 1.0 - corner.y);
#else
    vec3 point = place.xyz;
    stroke_uv = shape.xy;
#endif
    stroke_color = vec4(to_linear(paint.rgb), paint.a);
    stroke_point = point;
    gl_Position = to_clip * vec4(point, 1.0);
}
#else
uniform highp sampler2D image;
uniform float additive;

in vec2 stroke_uv;
in vec4 stroke_color;
in vec3 stroke_point;

out vec4 pixel; // Premultiplied, so that one blend both covers and adds.

void main() {
    vec4 color = stroke_color;
#if TEXTURED
    color *= texture(image, stroke_uv);
#endif
#if FOG
    // What only adds light is dimmed by fog, and does not add the fog's own.
    color.rgb = fogged(color.rgb, stroke_point) - fogged(vec3(0.0), stroke_point) * additive;
#endif
    pixel = vec4(color.rgb, 1.0 - additive) * color.a;
}
#endif
