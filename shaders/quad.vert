#version 330 core
// A rectangle in pixels, as a strip of four vertices with no buffer.

uniform mat4 projection;
uniform vec4 rectangle; // left, top, right, bottom
uniform vec2 origin;    // the pixel that the fragment shader calls 0,0

out vec2 pixel;

void main() {
    vec2 corner = mix(rectangle.xy, rectangle.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));
    pixel = corner - origin;
    gl_Position = projection * vec4(corner, 0.0, 1.0);
}
