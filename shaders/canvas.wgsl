// The 2D canvas. Colours are sRGB-encoded and premultiplied, so an alpha of 0 adds light.

struct View {
    center: vec2f,
    clip_per_unit: vec2f,
    // WebGL2 takes uniforms only in whole 16 bytes.
    @size(16) pixels_per_unit: f32,
}

@group(0) @binding(0) var<uniform> view: View;
@group(1) @binding(0) var sprite_texture: texture_2d<f32>;
@group(1) @binding(1) var sprite_sampler: sampler;

// How bright a halo is where it meets its shape.
const GLOW_STRENGTH = 0.55;
// Beyond this share of its reach a halo adds under half a step of colour, so its quad ends there.
const GLOW_SEEN = 0.85;

// The kinds of figure, in `figure.x`, and what its other three numbers hold:
//   0, a box: its corners' radius
//   below 0, a box cut into dashes with minus this period: their radius, half length and first middle
//   STAR: the angle between its points, and where the notch after the first lies
//   ARCS: the angle between them, and half the angle that each spans
const STAR = 1.0;
const ARCS = 2.0;

struct Quad {
    // The centre, then half the size.
    @location(0) place: vec4f,
    @location(1) figure: vec4f,
    // Rotation, outline width, reach of the glow, softness.
    @location(2) style: vec4f,
    @location(3) color: vec4f,
    @location(4) additive: f32,
}

fn clip_from_world(point: vec2f) -> vec4f {
    return vec4f((point - view.center) * view.clip_per_unit, 0.0, 1.0);
}

fn clip_from_quad(quad: Quad, point: vec2f) -> vec4f {
    let turn = vec2f(cos(quad.style.x), sin(quad.style.x));
    return clip_from_world(quad.place.xy + point.x * turn + point.y * vec2f(-turn.y, turn.x));
}

fn corner(index: u32) -> vec2f {
    return vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
}

fn premultiplied(color: vec4f, additive: f32) -> vec4f {
    return vec4f(color.rgb, 1.0 - additive) * color.a;
}

struct Shape {
    @builtin(position) clip: vec4f,
    @location(0) point: vec2f,
    @location(1) @interpolate(flat) half_size: vec2f,
    @location(2) @interpolate(flat) figure: vec4f,
    // Half the outline, 1 / reach of the glow, 1 / width of the edge, and the most that a pixel is covered.
    @location(3) @interpolate(flat) edge: vec4f,
    @location(4) @interpolate(flat) color: vec4f,
}

@vertex
fn shape_vertex(@builtin(vertex_index) index: u32, quad: Quad) -> Shape {
    let pixel = 1.0 / view.pixels_per_unit;
    let outline = quad.style.y;
    let glow = quad.style.z;
    let point = corner(index) * (quad.place.zw + outline / 2.0 + GLOW_SEEN * glow + pixel / 2.0);
    // What is thinner than a pixel is drawn fainter instead.
    let thickness = select(2.0 * min(quad.place.z, quad.place.w), outline, outline > 0.0);
    let edge = vec4f(
        outline / 2.0,
        select(0.0, 1.0 / glow, glow > 0.0),
        1.0 / (quad.style.w + pixel),
        saturate(thickness / pixel),
    );
    let color = premultiplied(quad.color, quad.additive);
    return Shape(clip_from_quad(quad, point), point, quad.place.zw, quad.figure, edge, color);
}

fn box_distance(point: vec2f, half_size: vec2f, figure: vec4f) -> f32 {
    var beyond = abs(point) - half_size;
    if figure.x < 0.0 {
        let along = point.x - figure.w;
        beyond.x = max(beyond.x, abs(along - round(along / figure.x) * figure.x) - figure.z);
    }
    beyond += figure.y;
    return length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0) - figure.y;
}

// Stars and arcs repeat round their centre, so the point is folded into the first half sector.
fn radial_distance(point: vec2f, radius: f32, figure: vec4f) -> f32 {
    let turn = atan2(point.x, 1e-12 - point.y);
    let angle = abs(turn - round(turn / figure.y) * figure.y);
    let is_star = figure.x == STAR;
    let folded = select(max(angle - figure.z, 0.0), angle, is_star);
    let from_tip = length(point) * vec2f(cos(folded), sin(folded)) - vec2f(radius, 0.0);
    let side = figure.zw - vec2f(radius, 0.0);
    let along = select(0.0, saturate(dot(from_tip, side) / max(dot(side, side), 1e-12)), is_star);
    let is_inside = is_star && side.x * from_tip.y > side.y * from_tip.x;
    return length(from_tip - side * along) * select(1.0, -1.0, is_inside);
}

@fragment
fn shape_fragment(shape: Shape) -> @location(0) vec4f {
    var distance: f32;
    if shape.figure.x < STAR {
        distance = box_distance(shape.point, shape.half_size, shape.figure);
    } else {
        distance = radial_distance(shape.point, shape.half_size.x, shape.figure);
    }
    distance = select(distance, abs(distance) - shape.edge.x, shape.edge.x > 0.0);

    let ramp = saturate((0.5 / view.pixels_per_unit - distance) * shape.edge.z);
    let is_soft = shape.edge.z < 0.5 * view.pixels_per_unit;
    let cover = min(select(ramp, ramp * ramp * (3.0 - 2.0 * ramp), is_soft), shape.edge.w);
    let near = select(0.0, saturate(1.0 - distance * shape.edge.y), shape.edge.y > 0.0);
    let halo = GLOW_STRENGTH * near * near * near * (1.0 - cover);
    return vec4f(shape.color.rgb * (cover + halo), shape.color.a * cover);
}

struct Tinted {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
}

@vertex
fn triangle_vertex(@location(0) point: vec2f, @location(1) color: vec4f) -> Tinted {
    return Tinted(clip_from_world(point), premultiplied(color, 0.0));
}

@fragment
fn triangle_fragment(tinted: Tinted) -> @location(0) vec4f {
    // Under half a step of noise hides the bands of a gradient, and leaves a flat colour exact.
    let noise = fract(dot(tinted.clip.xy, vec2f(0.7548777, 0.5698403))) - 0.5;
    return vec4f(tinted.color.rgb + noise * (0.95 / 255.0), tinted.color.a);
}

struct Sprite {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) tint: vec4f,
}

@vertex
fn sprite_vertex(@builtin(vertex_index) index: u32, quad: Quad) -> Sprite {
    let clip = clip_from_quad(quad, corner(index) * quad.place.zw);
    return Sprite(clip, corner(index) * 0.5 + 0.5, premultiplied(quad.color, quad.additive));
}

@fragment
fn sprite_fragment(sprite: Sprite) -> @location(0) vec4f {
    // The bias picks the sharper of the two nearest mip levels.
    return textureSampleBias(sprite_texture, sprite_sampler, sprite.uv, -0.5) * sprite.tint;
}
