"""The OpenGL program for things in space: lit, with a depth for each pixel, and with smooth edges.

Each shaft, ball, cone or line is one quad, in which the shader finds the surface. Meshes would need
multisampling for their edges, which triples the cost of a frame on a software renderer.
"""

from hatspace.drawing.solids.flatten import LIGHT

ROD, CONE, LINE = range(3)
"""A ball is a rod of no length."""
ATTRIBUTES = "first", "second", "which", "colour"
"""Four floats each. `first` and `second` are the ends as x, y, nearness and radius, in pixels. `which` is the
kind and the corner of the quad, and then a cone's length and its cosine to the viewer, or a line's dash and
its period."""

VERTEX = """
attribute vec4 first, second, which, colour;
uniform vec2 size;
varying vec4 ink, ends, form, place;
varying vec2 along;
void main() {
    vec2 run = second.xy - first.xy;
    float span = length(run), reach = max(first.w, second.w) + 1.0;
    along = span > 1e-4 ? run / span : vec2(1.0, 0.0);
    float u = mod(which.y, 2.0) < 0.5 ? -reach : span + reach, v = which.y < 1.5 ? -reach : reach;
    vec2 at = first.xy + u * along + v * vec2(-along.y, along.x);
    ink = colour;
    ends = vec4(first.zw, second.zw);
    form = which;
    place = vec4(u, v, span, 0.0);
    gl_Position = vec4(2.0 * at.x / size.x - 1.0, 1.0 - 2.0 * at.y / size.y, 0.0, 1.0);
}
"""
FRAGMENT = """
#ifdef GL_ES
#extension GL_EXT_frag_depth : require
#define gl_FragDepth gl_FragDepthEXT
precision highp float;
#endif
uniform float opaque_pass, depth_range;
varying vec4 ink, ends, form, place;
varying vec2 along;
const vec3 light = vec3(LIGHT);

// Each surface gives how far inside its outline the pixel is, its nearness, and its normal.
void rod(vec2 p, float span, out float inside, out float nearness, out vec3 normal) {
    float t = span > 1e-4 ? clamp(p.x / span, 0.0, 1.0) : step(ends.x, ends.z);
    vec2 centre = mix(ends.xy, ends.zw, t), off = vec2(p.x - t * span, p.y);
    inside = centre.y - length(off);
    float rise = sqrt(max(centre.y * centre.y - dot(off, off), 0.0));
    vec2 axis = t > 0.0 && t < 1.0 ? normalize(vec2(span, ends.z - ends.x)) : vec2(1.0, 0.0);
    nearness = centre.x + rise;
    normal = normalize(vec3(off.x - rise * axis.y, off.y, rise * axis.x + 1e-4));
}

void cone(vec2 p, float span, out float inside, out float nearness, out vec3 normal) {
    float radius = ends.y, height = form.z, c = form.w, s = sqrt(max(1.0 - c * c, 0.0));
    vec2 base = vec2(max(radius * abs(c), 0.3), radius), scaled = p / base;
    float k0 = length(scaled), in_base = k0 > 1e-3 ? k0 * (1.0 - k0) / length(scaled / base) : base.x;
    inside = in_base;
    if (span > base.x) {
        float cosine = base.x / span;
        vec2 tangent = base * vec2(cosine, sqrt(1.0 - cosine * cosine));
        vec2 outwards = normalize(vec2(tangent.y, span - tangent.x));
        if (p.x > tangent.x) inside = -dot(vec2(p.x - span, abs(p.y)), outwards);
        else if (p.x > 0.0) inside = max(in_base, radius - abs(p.y) - (radius - tangent.y));
    }
    // The nearest z at which the distance from the axis is slope × the distance from the tip.
    float slope = radius / height, k2 = slope * slope, rest = height - p.x * s;
    float a = s * s - k2 * c * c, b = c * (k2 * rest - p.x * s);
    float d = p.x * p.x * c * c + p.y * p.y - k2 * rest * rest, root = sqrt(max(b * b - a * d, 0.0));
    float z = b > 0.0 ? -d / (b + root) : (root - b) / (abs(a) > 1e-5 ? a : 1e-5);
    z = clamp(z, -height - radius, height + radius);
    vec2 radial = normalize(vec2(z * s - p.x * c, p.y) + 1e-5);
    normal = normalize(vec3(slope * s - radial.x * c, radial.y, slope * c + radial.x * s));
    if (c < 0.0) {
        float on_base = clamp(in_base + 0.5, 0.0, 1.0);
        if (on_base > 0.5) z = clamp(p.x * s / -c, -radius, radius);
        normal = normalize(mix(normal, vec3(-s, 0.0, -c) * vec3(1.0, 1.0, 0.45), on_base));
    }
    nearness = ends.x + z;
}

void main() {
    float inside, nearness, cover;
    vec3 normal, colour = ink.rgb;
    if (form.x > 1.5) {
        nearness = mix(ends.x, ends.z, clamp(place.x / max(place.z, 1e-4), 0.0, 1.0)) + ends.y;
        cover = min(clamp(ends.y - abs(place.y) + 0.5, 0.0, 1.0), 2.0 * ends.y);
        cover *= clamp(min(place.x, place.z - place.x) + 0.5, 0.0, 1.0);
        float into_dash = mod(place.x, max(form.w, 1e-4));
        if (form.z > 0.0) cover *= clamp(min(into_dash, form.z - into_dash) + 0.5, 0.0, 1.0);
    } else {
        if (form.x < 0.5) rod(place.xy, place.z, inside, nearness, normal);
        else cone(place.xy, place.z, inside, nearness, normal);
        cover = clamp(inside + 0.5, 0.0, 1.0);
        normal.xy = normal.x * along + normal.y * vec2(-along.y, along.x);
        float gleam = pow(max(dot(normal, normalize(light + vec3(0.0, 0.0, 1.0))), 0.0), 28.0);
        colour = mix(colour * (0.72 + 0.36 * dot(normal, light)), vec3(1.0), 0.42 * gleam);
    }
    cover *= ink.a;
    if (cover <= 0.0 || (cover > 0.995) != (opaque_pass > 0.5)) discard;
    gl_FragDepth = clamp(0.5 - nearness / depth_range, 0.0, 0.999);
    gl_FragColor = vec4(min(colour, 1.0), 1.0) * cover;
}
""".replace("LIGHT", ", ".join(map(str, LIGHT.tolist())))
