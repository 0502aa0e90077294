// A cone of lit haze, which thins towards its wide end and its outline.
void surface(Point point, inout Material material) {
    float facing = abs(dot(point.normal, point.to_eye));
    float nearness = point.local.y + 0.5;
    material.color.a *= facing * facing * nearness * nearness;
}
