// The result is premultiplied, so that one blend both covers and adds.

uniform highp sampler2D image;
uniform float additive;

in vec2 stroke_uv;
in vec4 stroke_color;

out vec4 pixel;

void main() {
    vec4 color = stroke_color;
#if TEXTURED
    color *= texture(image, stroke_uv);
#endif
    pixel = vec4(color.rgb, 1.0 - additive) * color.a;
}
