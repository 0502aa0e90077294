// Waves that run from a flag's hoist to its free end.
uniform float phase;

void vertex(inout Point point) {
    float wave = point.uv.x * 8.0 + point.uv.y * 2.0 - phase + point.origin.x;
    point.position += point.normal * sin(wave) * point.uv.x * 0.07;
    point.normal.x -= cos(wave) * point.uv.x * 0.6;
}
