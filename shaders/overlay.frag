#version 330 core
// Copies a picture with premultiplied alpha, pixel for pixel.

uniform sampler2D picture;

in vec2 pixel;
out vec4 color;

void main() {
    color = texelFetch(picture, ivec2(pixel), 0);
}
