"""The OpenGL programs for things in space: lit, with a depth for each pixel, and with smooth edges.

Each shaft, ball, head or line is one quad, in which the shader finds the surface. Meshes would need
multisampling for their edges, which triples the cost of a frame on a software renderer. Such a renderer also
runs both sides of every branch, so each kind of thing has a program of its own.
"""

from PySide6.QtOpenGL import QOpenGLShaderProgram

from hatspace.drawing.solids.flatten import LIGHT
from hatspace.render.gl.shaders import linked_program

KINDS = BALL, CROWD, LINE, SHAFT, HEAD = "BALL", "CROWD", "LINE", "SHAFT", "HEAD"
"""A crowd is many small balls, each of which is one vertex and not a quad."""
_ATTRIBUTES = "first", "second", "which", "colour"
"""Four floats each. `first` and `second` are the ends of a line or a shaft as x, y, depth and radius, in
pixels. `which` is a head's radius, the corner of the quad, and then the head's length and its cosine to the
viewer, or a line's dash and its period."""

_VERTEX = """
attribute vec4 first, second, which, colour;
uniform vec2 size;
varying vec4 ink, ends, form, place;
varying vec2 along;
void main() {
    vec2 run = second.xy - first.xy;
    float span = length(run), reach = max(first.w, second.w) + 1.0;
    along = span > 1e-4 ? run / span : vec2(1.0, 0.0);
    // The head's quad also draws the end of the shaft, from the seam on, so that no pixel is inked twice.
    float seam = which.x > 0.0 ? span - which.x - 1.37 : 1e7, from = -reach, to = span + reach;
#ifdef SHAFT
    to = max(from, min(to, seam + 1.0));
#endif
#ifdef HEAD
    float head_span = which.z * sqrt(max(1.0 - which.w * which.w, 0.0));
    reach = max(reach, which.x + 1.0);
    from = seam - 1.0;
    to = span + max(reach, head_span + 2.0);
#endif
    float u = mod(which.y, 2.0) < 0.5 ? from : to, v = which.y < 1.5 ? -reach : reach;
    vec2 at = first.xy + u * along + v * vec2(-along.y, along.x);
    place = vec4(u, v, span, seam);
#ifdef CROWD
    at = first.xy;
    place = vec4(at.x, size.y - at.y, 0.0, 0.0);
    gl_PointSize = 2.0 * first.w + 1.0;
#endif
    ink = colour;
    ends = vec4(first.zw, second.zw);
    form = which;
    gl_Position = vec4(2.0 * at.x / size.x - 1.0, 1.0 - 2.0 * at.y / size.y, 0.0, 1.0);
}
"""
_FRAGMENT = """
#ifdef GL_ES
#extension GL_EXT_frag_depth : require
#define gl_FragDepth gl_FragDepthEXT
precision highp float;
#endif
uniform vec2 covers;
uniform float depth_range;
varying vec4 ink, ends, form, place;
#if defined(BALL) || defined(CROWD)
const vec2 along = vec2(1.0, 0.0);
#else
varying vec2 along;
#endif
const vec3 light = vec3(LIGHT);

float covered(float inside) { return clamp(inside + 0.5, 0.0, 1.0); }

// The normal is given along and across the quad. What is straight is lit as if it lay across the light and
// the line of sight, or else an arrow that points at either would look dull and flat.
vec3 lit(vec3 normal, float straight) {
    vec3 to_light = vec3(dot(light.xy, along), light.y * along.x - light.x * along.y, light.z);
    vec3 kept = vec3(1.0 - 0.85 * straight, 1.0, 1.0);
    normal = normalize(normal * kept + vec3(0.0, 0.0, 1e-4));
    to_light = normalize(to_light * kept);
    float gleam = max(dot(normal, normalize(to_light + vec3(0.0, 0.0, 1.0))), 0.0);
    gleam *= gleam; gleam *= gleam; gleam *= gleam; gleam *= gleam; gleam *= gleam;
    float brightness = 0.68 + 0.26 * dot(normal, to_light) + 0.16 * normal.z;
    return mix(min(ink.rgb * brightness, 1.0), vec3(1.0), (0.42 - 0.14 * straight) * gleam);
}

// Each surface gives its colour and its depth, and returns the part of the pixel that it covers.
float ball(vec2 p, out vec3 colour, out float depth) {
    float rise = sqrt(max(ends.y * ends.y - dot(p, p), 0.0));
    depth = ends.x + rise;
    colour = lit(vec3(p, rise), 0.0);
    return covered(ends.y - length(p));
}

float line(vec2 p, float span, out vec3 colour, out float depth) {
    colour = ink.rgb;
    depth = mix(ends.x, ends.z, clamp(p.x / max(span, 1e-4), 0.0, 1.0)) + ends.y;
    float cover = min(covered(ends.y - abs(p.y)), 2.0 * ends.y) * covered(min(p.x, span - p.x));
    float into_dash = mod(p.x + 0.5, max(form.w, 1e-4)) - 0.5;
    return form.z > 0.0 ? cover * covered(min(into_dash, form.z - into_dash)) : cover;
}

// A cylinder with round ends: the surface of the nearest of the balls along its axis.
float shaft(vec2 p, float span, out vec3 colour, out float depth) {
    span = max(span, 1e-3);
    float flat_t = clamp(p.x / span, 0.0, 1.0), radius = mix(ends.y, ends.w, flat_t);
    float across = sqrt(max(radius * radius - p.y * p.y, 0.0)), climb = ends.z - ends.x;
    float t = clamp((p.x + across * climb / length(vec2(span, climb))) / span, 0.0, 1.0);
    vec2 off = vec2(p.x - t * span, p.y);
    float rise = sqrt(max(radius * radius - dot(off, off), 0.0));
    depth = mix(ends.x, ends.z, t) + rise;
    off.x = p.x - flat_t * span;
    rise = sqrt(max(radius * radius - dot(off, off), 0.0));
    colour = lit(vec3(off, rise), 1.0 - min(abs(off.x) / radius, 1.0));
    return covered(radius - length(off));
}

// `p` counts from the centre of the base.
float cone(vec2 p, out vec3 colour, out float depth) {
    float radius = form.x, height = form.z, c = form.w, s = sqrt(max(1.0 - c * c, 0.0)), span = height * s;
    vec2 base = vec2(max(radius * abs(c), 0.01), radius), scaled = p / base;
    float k0 = length(scaled), in_base = k0 > 1e-3 ? k0 * (1.0 - k0) / length(scaled / base) : base.x;
    in_base = min(in_base, min(base.x - abs(p.x), radius - abs(p.y)));
    float inside = in_base;
    if (span > base.x) {
        float cosine = base.x / span;
        vec2 tangent = base * vec2(cosine, sqrt(1.0 - cosine * cosine));
        vec2 outwards = normalize(vec2(tangent.y, span - tangent.x));
        float in_sides = min(-dot(vec2(p.x - span, abs(p.y)), outwards), span - p.x);
        inside = p.x > tangent.x ? in_sides : max(in_base, min(p.x - tangent.x, in_sides));
    }
    // The nearest z at which the distance from the axis is slope × the distance from the tip.
    float slope = radius / height, k2 = slope * slope, rest = height - p.x * s;
    float a = s * s - k2 * c * c, b = c * (k2 * rest - p.x * s);
    float d = p.x * p.x * c * c + p.y * p.y - k2 * rest * rest, root = sqrt(max(b * b - a * d, 0.0));
    float z = b > 0.0 ? -d / (b + root) : (root - b) / (abs(a) > 1e-5 ? a : 1e-5);
    z = clamp(z, min(height * c, 0.0) - radius, max(height * c, 0.0) + radius);
    vec2 radial = normalize(vec2(z * s - p.x * c, p.y) + 1e-5);
    colour = lit(vec3(slope * s - radial.x * c, radial.y, slope * c + radial.x * s), min(1.0, 1.5 * s));
    if (c < 0.0) {
        float on_base = clamp(covered(in_base) / max(covered(inside), 1e-3), 0.0, min(1.0, base.x));
        if (on_base > 0.5) z = clamp(p.x * s / -c, -radius, radius);
        colour = mix(colour, 0.72 * ink.rgb, on_base);
    }
    depth = ends.z + z;
    return covered(inside);
}

// The cone is over the shaft if it points at the viewer, and else its base is under the shaft.
float head(vec2 p, float span, out vec3 colour, out float depth) {
    vec3 rod_colour;
    float rod_depth, rod = shaft(p, span, rod_colour, rod_depth);
    float cover = cone(vec2(p.x - span, p.y), colour, depth);
    float joint = abs(form.w) * sqrt(max(ends.w * ends.w - p.y * p.y, 0.0));
    rod *= covered(span + joint - p.x);
    float both = max(cover, min(1.0, rod + cover * covered(p.x - span + joint + 1.0)));
    float share = (form.w < 0.0 ? rod : min(rod, 1.0 - cover)) / max(both, 1e-3);
    colour = mix(colour, rod_colour, min(share, 1.0));
    if (share > 0.5) depth = rod_depth;
    return both;
}

void main() {
    vec3 colour;
    float depth;
#if defined(BALL)
    float cover = ball(place.xy, colour, depth);
#elif defined(CROWD)
    float cover = ball((gl_FragCoord.xy - place.xy) * vec2(1.0, -1.0), colour, depth);
#elif defined(LINE)
    float cover = line(place.xy, place.z, colour, depth);
#elif defined(SHAFT)
    float cover = shaft(place.xy, place.z, colour, depth) * float(place.x < place.w);
#else
    float cover = head(place.xy, place.z, colour, depth) * float(place.x >= place.w);
#endif
    cover *= ink.a;
    if (cover <= covers.x || cover > covers.y) discard;
    gl_FragDepth = clamp(0.5 - depth / depth_range, 0.0, 0.999);
    gl_FragColor = vec4(colour, 1.0) * cover;
}
""".replace("LIGHT", ", ".join(map(str, LIGHT.tolist())))


def solid_programs() -> dict[str, QOpenGLShaderProgram]:
    """The program for each kind; none where a shader cannot set depth, as in plain OpenGL ES 2."""
    try:
        return {
            kind: linked_program(f"#define {kind}\n{_VERTEX}", f"#define {kind}\n{_FRAGMENT}", _ATTRIBUTES)
            for kind in KINDS
        }
    except RuntimeError:
        return {}
