#version 330 core
// Shows a block, a grid line or the outside at each pixel: the twin of view.Frame.Paint.

uniform usampler2D inks;
// A texel for each pixel column in row 0, and each pixel row in row 1: a block's index, then
// its mark above that mark's colour. llvmpipe reads a palette of uniforms more slowly.
uniform usampler2D axes;

in vec2 pixel;
out vec4 color;

void main() {
    uvec2 column = texelFetch(axes, ivec2(pixel.x, 0), 0).rg, row = texelFetch(axes, ivec2(pixel.y, 1), 0).rg;
    uint ground = max(column.g, row.g);
    uint ink = texelFetch(inks, ivec2(column.r, row.r), 0).r;
    uint weight = ((ink >> 24) + (ink >> 31)) * uint(ground >> 24 == 0u);
    uint redBlue = (ink & 0xff00ffu) * weight + (ground & 0xff00ffu) * (256u - weight);
    uint green = (ink & 0xff00u) * weight + (ground & 0xff00u) * (256u - weight);
    color = vec4(vec3(ivec3(redBlue >> 24, green >> 16, redBlue >> 8 & 0xffu)) / 255.0, 1.0);
}
