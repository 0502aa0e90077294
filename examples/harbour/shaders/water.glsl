// Ripples, and the glitter that the low sun makes on them.
uniform float phase;
uniform float choppiness;
uniform vec3 shallows;

void surface(Point point, inout Material material) {
    vec2 at = point.position.xz;
    float blur = length(fwidth(at)); // Ripples smaller than a pixel would only flicker.
    vec2 slope = vec2(0.0);
    float height = 0.0, density = 1.5;
    for (int i = 0; i < 10; i++) {
        vec2 heading = vec2(cos(float(i) * 2.4 + 1.1), sin(float(i) * 2.4 + 1.1));
        float wave = dot(at, heading) * density + phase * float(3 + i) + height * 1.5;
        slope += heading * cos(wave) * (1.0 - smoothstep(0.6, 3.0, blur * density));
        height += sin(wave) / (1.0 + density);
        density *= 1.36;
    }
    material.normal.xz -= slope * choppiness;
    material.color.rgb = mix(material.color.rgb, shallows, smoothstep(-0.8, 1.2, height) / (1.0 + blur));
}
