#version 330 core
// Shows a block, a grid line or the outside at each pixel: the twin of view.Frame.Paint.

uniform usampler2D inks;
uniform usampler2D axes; // a view.Stop for each pixel column in row 0, and each pixel row in row 1
uniform uint background, gridColor, majorColor, edgeColor, outsideColor;

in vec2 pixel;
out vec4 color;

uvec3 channels(uint rgb) {
    return uvec3(rgb >> 16, rgb >> 8, rgb) & 0xffu;
}

void main() {
    uvec2 stops = uvec2(texelFetch(axes, ivec2(pixel.x, 0), 0).r, texelFetch(axes, ivec2(pixel.y, 1), 0).r);
    uint mark = max(stops.x & 7u, stops.y & 7u);
    uint ink = texelFetch(inks, ivec2(stops >> 3), 0).r;
    uint weight = (ink >> 24) + (ink >> 31);
    uvec3 cell = (channels(ink) * weight + channels(background) * (256u - weight)) >> 8;
    uint line = mark == 1u ? gridColor : mark == 2u ? majorColor : mark == 3u ? edgeColor : outsideColor;
    color = vec4(vec3(ivec3(mark == 0u ? cell : channels(line))) / 255.0, 1.0);
}
