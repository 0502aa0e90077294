// The share of the light from `point` that gets through fog. `shape` is its start, density and
// thinning.
float clearness(vec3 shape, vec3 seen_from, vec3 point) {
    float whole = distance(point, seen_from), within = max(whole - shape.x, 0.0);
    // The mean of a density that falls exponentially with height, between the two ends.
    vec2 ends = vec2(point.y, mix(point.y, seen_from.y, within / max(whole, 1e-20))) * shape.z;
    float rise = max(abs(ends.x - ends.y), 0.01);
    float mean = exp(min(-min(ends.x, ends.y), 40.0)) * (1.0 - exp(-rise)) / rise;
    float depth = shape.y * within;
    return exp(-depth * depth * mean);
}
