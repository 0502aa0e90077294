// The mesh's vertex, before its instance places it.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 9) in uvec2 table_places; // Of the instance's values and its pose.

struct Vertex {
    vec3 position, normal;
    vec4 tangent;
};

Vertex deformed(vec4 tangent) { return Vertex(position, normal, tangent); }
