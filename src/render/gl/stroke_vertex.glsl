// A corner of a stroke's triangle or line, or of a sprite.

uniform mat4 to_clip;
uniform vec3 fog_shape, eye;

layout(location = 0) in vec4 place; // w: a sprite's size
layout(location = 1) in vec4 shape; // A corner's uv, or a sprite's stretch and angle.
layout(location = 2) in vec4 paint;

out vec2 stroke_uv;
out vec4 stroke_color;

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
    // Fading shows the fog behind it, whether the stroke covers or adds.
    if (fog_shape.y > 0.0) stroke_color.a *= clearness(fog_shape, eye, point);
    gl_Position = to_clip * vec4(point, 1.0);
}
