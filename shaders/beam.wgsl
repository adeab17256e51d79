// One torch's light in the air. Each pixel's ray is cut to the torch's pyramid and to the scene, and
// samples its shadow map along what is left. The samples are at even angles as seen from the torch,
// which puts most of them where the light is strongest.

const SAMPLES = 6;
const HAZE = 0.004;
// The beam's brightness levels off this near to the torch.
const CORE_M = 1.2;

// Cuts a span of the ray to where `start + rate * t` is positive.
fn cut(span: vec2f, start: f32, rate: f32) -> vec2f {
    let crossing = -start / select(rate, 1e-6, abs(rate) < 1e-6);
    return select(vec2f(span.x, min(span.y, crossing)), vec2f(max(span.x, crossing), span.y), rate > -1e-6);
}

@fragment
fn beam(screen: Screen) -> @location(0) vec4f {
    let torch = torches.first;
    let ray = normalize(view_direction((screen.uv - 0.5) * vec2f(2.0, -2.0)));
    let from_torch = frame.eye - torch.position;
    let start = torch_from_world(torch, from_torch);
    let rate = torch_from_world(torch, ray);

    var span = vec2f(0.0, scene_distance(screen.uv));
    span = cut(span, start.z - start.x, rate.z - rate.x);
    span = cut(span, start.z + start.x, rate.z + rate.x);
    span = cut(span, start.z - start.y, rate.z - rate.y);
    span = cut(span, start.z + start.y, rate.z + rate.y);
    span = cut(span, torch.range_m - start.z, -rate.z);

    let nearest = -dot(from_torch, ray);
    let miss2 = max(dot(from_torch, from_torch) - nearest * nearest, 0.0);
    let miss = sqrt(miss2 + CORE_M * CORE_M);
    let angles = atan((span - nearest) / miss);
    let angle_step = max(angles.y - angles.x, 0.0) / f32(SAMPLES);
    // Each pixel in a block of four starts at its own offset, and the blur that follows joins them.
    let block = vec2u(screen.pixel.xy) & vec2u(1u);
    let offset = (f32((block.x ^ block.y) * 2u + block.y) + 0.5) / 4.0;

    var slope = tan(angles.x + angle_step * offset);
    let slope_step = tan(angle_step);
    var sum = 0.0;
    for (var index = 0; index < SAMPLES; index++) {
        let along = miss * slope;
        let t = nearest + along;
        sum += torch_reach(torch, first_shadows, start + rate * t, miss2 + along * along) * (1.0 - fog_at(t));
        slope = (slope + slope_step) / max(1.0 - slope * slope_step, 1e-3);
    }
    // Haze scatters light mostly onward, so a beam is brighter from in front.
    let facing = saturate(-rate.z);
    let scattered = HAZE * torch.beam * (1.0 + 1.5 * facing * facing * facing) * sum * angle_step / miss;
    return vec4f(torch.color * select(0.0, scattered, angle_step > 0.0), 0.0);
}
