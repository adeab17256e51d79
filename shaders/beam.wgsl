// One torch's light in the air. Each pixel's ray is cut to the torch's pyramid and to the scene, and
// samples its shadow map along what is left. The samples are at even angles as seen from the torch,
// which puts most of them where the light is strongest.

const SAMPLES = 6;
const HAZE = 0.0036;
// The beam's brightness levels off this near to the torch.
const CORE_M = 1.2;
// The air this near to the eye is left clear, so that standing in a beam does not veil the whole picture.
const CLEAR_M = 7.0;

// Cuts a span of the ray to where `start + rate * t` is positive.
fn cut(span: vec2f, start: f32, rate: f32) -> vec2f {
    let crossing = -start / select(rate, 1e-6, abs(rate) < 1e-6);
    return select(vec2f(span.x, min(span.y, crossing)), vec2f(max(span.x, crossing), span.y), rate > -1e-6);
}

struct Beam {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
    // The pixel's ray to a depth of 1, in the world and in the torch's space.
    @location(1) ray: vec3f,
    @location(2) rate: vec3f,
    // The eye as seen from the torch, then the torch's range.
    @location(3) @interpolate(flat) from_torch: vec4f,
    // The eye in the torch's space, then its `per_rim2`.
    @location(4) @interpolate(flat) start: vec4f,
    @location(5) @interpolate(flat) color: vec3f,
}

@vertex
fn beam_vertex(@builtin(vertex_index) index: u32) -> Beam {
    let torch = torches.first;
    let corner = screen_corner(index);
    let ray = view_direction(corner);
    let from_torch = frame.eye - torch.position;
    return Beam(
        vec4f(corner, 0.0, 1.0),
        corner * vec2f(0.5, -0.5) + 0.5,
        ray,
        torch_from_world(torch, ray),
        vec4f(from_torch, torch.range_m),
        vec4f(torch_from_world(torch, from_torch), torch.per_rim2),
        torch.color * torch.beam * HAZE,
    );
}

@fragment
fn beam_fragment(beam: Beam) -> @location(0) vec4f {
    let per_depth = length(beam.ray);
    let ray = beam.ray / per_depth;
    let rate = beam.rate / per_depth;
    let from_torch = beam.from_torch.xyz;
    let range_m = beam.from_torch.w;
    let start = beam.start.xyz;

    var span = vec2f(0.0, scene_depth(beam.uv) * per_depth);
    span = cut(span, start.z - start.x, rate.z - rate.x);
    span = cut(span, start.z + start.x, rate.z + rate.x);
    span = cut(span, start.z - start.y, rate.z - rate.y);
    span = cut(span, start.z + start.y, rate.z + rate.y);
    span = cut(span, range_m - start.z, -rate.z);

    let nearest = -dot(from_torch, ray);
    let miss2 = max(dot(from_torch, from_torch) - nearest * nearest, 0.0);
    let miss = sqrt(miss2 + CORE_M * CORE_M);
    let angles = atan((span - nearest) / miss);
    let angle_step = max(angles.y - angles.x, 0.0) / f32(SAMPLES);
    // Each pixel in a block of four starts at its own offset, and the blur that follows joins them.
    let block = vec2u(beam.pixel.xy) & vec2u(1u);
    let offset = (f32((block.x ^ block.y) * 2u + block.y) + 0.5) / 4.0;

    var slope = tan(angles.x + angle_step * offset);
    let slope_step = tan(angle_step);
    var sum = 0.0;
    for (var index = 0; index < SAMPLES; index++) {
        let along = miss * slope;
        let reach = torch_reach(first_shadows, start + rate * (nearest + along), beam.start.w);
        let veil = saturate((nearest + along) / CLEAR_M);
        sum += reach * veil * within_range((miss2 + along * along) / (range_m * range_m));
        slope = (slope + slope_step) / max(1.0 - slope * slope_step, 1e-3);
    }
    // Haze scatters light mostly onward, so a beam is brighter from in front.
    let facing = saturate(-rate.z);
    let clear = 1.0 - fog_at(clamp(nearest, span.x, max(span.x, span.y)));
    let scattered = (1.0 + 0.3 * facing * facing * facing) * clear * sum * angle_step / miss;
    return vec4f(beam.color * select(0.0, scattered, angle_step > 0.0), 0.0);
}
