"""The OpenGL program for flat marks. Each stroke or disc is one quad, and smooths its own edge."""

from PySide6.QtOpenGL import QOpenGLShader, QOpenGLShaderProgram

STROKE, JOINED_STROKE, DISC, RING, TRIANGLE = range(5)
ATTRIBUTES = "ends", "shape", "which", "colour"
"""Four floats each. `shape` is half a width, a dash or a ring's width, a dash's period and its phase; or else
a triangle's third corner. `which` is the kind of shape and the corner of its quad."""

VERTEX = """
attribute vec4 ends, shape, which, colour;
uniform vec2 size;
varying vec4 ink, form, place;
void main() {
    float kind = which.x, corner = which.y;
    vec2 at = corner < 0.5 ? ends.xy : corner < 1.5 ? ends.zw : shape.xy;
    place = vec4(0.0, 0.0, 0.0, kind);
    if (kind < 3.5) {
        vec2 run = ends.zw - ends.xy;
        float half_length = 0.5 * length(run), reach = shape.x + 1.0;
        vec2 along = half_length > 0.0 ? normalize(run) : vec2(1.0, 0.0);
        float beyond = kind < 0.5 ? 1.0 : kind < 1.5 ? 0.0 : reach;
        place.x = (mod(corner, 2.0) < 0.5 ? -1.0 : 1.0) * (half_length + beyond);
        place.y = corner < 1.5 ? -reach : reach;
        place.z = half_length;
        at = 0.5 * (ends.xy + ends.zw) + place.x * along + place.y * vec2(-along.y, along.x);
    }
    ink = vec4(colour.rgb * colour.a, colour.a);
    form = shape;
    gl_Position = vec4(2.0 * at.x / size.x - 1.0, 1.0 - 2.0 * at.y / size.y, 0.0, 1.0);
}
"""
FRAGMENT = """
#ifdef GL_ES
precision highp float;
#endif
varying vec4 ink, form, place;
float inside(float depth) { return clamp(depth + 0.5, 0.0, 1.0); }
void main() {
    float kind = place.w, cover = 1.0;
    if (kind < 1.5) {
        cover = min(inside(form.x - abs(place.y)), 2.0 * form.x);
        if (kind < 0.5) cover *= inside(place.z - abs(place.x));
        if (form.y > 0.0) {
            float into_dash = mod(place.x + place.z + form.w + 0.5, form.z) - 0.5;
            cover *= inside(min(into_dash, form.y - into_dash));
        }
    } else if (kind < 3.5) {
        float depth = form.x - length(place.xy);
        cover = kind < 2.5 ? inside(depth) : inside(min(depth, form.y - depth));
    }
    gl_FragColor = ink * cover;
}
"""


def linked_program(
    vertex: str = VERTEX, fragment: str = FRAGMENT, attributes: tuple[str, ...] = ATTRIBUTES
) -> QOpenGLShaderProgram:
    """A compiled program, by default the one for flat marks. It needs a current context."""
    program = QOpenGLShaderProgram()
    for location, name in enumerate(attributes):
        program.bindAttributeLocation(name, location)
    if not (
        program.addShaderFromSourceCode(QOpenGLShader.ShaderTypeBit.Vertex, vertex)
        and program.addShaderFromSourceCode(QOpenGLShader.ShaderTypeBit.Fragment, fragment)
        and program.link()
    ):
        raise RuntimeError(f"OpenGL cannot build the shaders: {program.log()}")
    return program
