// What every lit surface has, and the Low preset's lighting. That finds all that changes slowly at the
// vertices: ambient light, lamps, fog and falloff. A pixel looks up shadows and the torches' cones.

// How many torches reach this draw. The code for the others is compiled away.
override TORCHES: u32 = 3u;

struct Surface {
    @builtin(position) clip: vec4f,
    // The normal, then the depth.
    @location(0) normal: vec4f,
    // Ambient light and lamps, then the size of a pixel here.
    @location(1) light: vec4f,
    // The light that fog adds, then the share that it lets through.
    @location(2) fog: vec4f,
    @location(3) moonlight: vec3f,
    // For each torch: the point in its space, then the way to it and its strength. WebGL2 has only
    // these 15 varyings, so the point in the moon's shadow map is the last number of the three points.
    @location(4) in_first: vec4f,
    @location(5) to_first: vec4f,
    @location(6) in_second: vec4f,
    @location(7) to_second: vec4f,
    @location(8) in_third: vec4f,
    @location(9) to_third: vec4f,
    // The packed colours of the three torches, each with the width of its rim, and of snow.
    @location(10) @interpolate(flat) tints: vec4u,
    // The rest is for each material to fill: where its pattern is, its colour, and numbers that do not vary.
    @location(11) place: vec4f,
    @location(12) color: vec4f,
    @location(13) @interpolate(flat) glow: vec4f,
    @location(14) @interpolate(flat) pattern: vec4f,
}

// Ambient light and lamps.
fn vertex_light(world: vec3f, normal: vec3f) -> vec3f {
    // Snow throws some moonlight back onto walls, which would otherwise be black in its shadow.
    var light = frame.ambient * (0.8 + 0.2 * normal.y) + frame.moonlight * 0.11 * (1.0 - normal.y);
    var lamps = lamps_near(world);
    while (lamps.x | lamps.y) != 0u {
        let lamp = frame.lamps[take_lamp(&lamps)];
        let offset = lamp.position - world;
        let distance2 = dot(offset, offset);
        let toward = offset * inverseSqrt(distance2 + 1e-6);
        let range = within_range(distance2 * lamp.per_range2);
        let cone = saturate(lamp.cone_offset - dot(lamp.cone_axis, toward));
        let facing = saturate(dot(normal, toward) * 0.88 + 0.12);
        light += lamp.color * (range * cone * cone * facing / (distance2 + lamp.falloff_m2));
    }
    return light;
}

// As `pack4x8unorm`, which WebGL2 lacks.
fn pack_bytes(shares: vec4f) -> u32 {
    let bytes = vec4u(saturate(shares) * 255.0 + 0.5) << vec4u(0u, 8u, 16u, 24u);
    return bytes.x | bytes.y | bytes.z | bytes.w;
}

fn pack_tint(color: vec3f) -> u32 {
    return pack_bytes(vec4f(sqrt(color), 0.0));
}

fn unpack_tint(bits: u32) -> vec3f {
    let root = unpack4x8unorm(bits).rgb;
    return root * root;
}

struct TorchAtVertex {
    point: vec3f,
    toward: vec4f,
    tint: u32,
}

fn torch_at_vertex(torch: Torch, world: vec3f, normal: vec3f) -> TorchAtVertex {
    let toward = torch.position - world;
    let distance2 = dot(toward, toward);
    let point = torch_from_world(torch, normal * (sqrt(distance2) * torch.texel_per_m) - toward);
    let peak = max(max(torch.color.r, torch.color.g), max(torch.color.b, 1e-6));
    let strength = peak * within_range(distance2 / (torch.range_m * torch.range_m)) / (distance2 + torch.falloff_m2);
    let tint = pack_bytes(vec4f(sqrt(torch.color / peak), max(1.0 / torch.per_rim2, 0.004)));
    return TorchAtVertex(point, vec4f(toward, strength), tint);
}

fn surface_at(world: vec3f, normal: vec3f) -> Surface {
    var surface: Surface;
    let depth_m = depth_of(world);
    surface.clip = clip_from_world(world);
    surface.normal = vec4f(normal, depth_m);
    surface.light = vec4f(vertex_light(world, normal), frame.pixel_step * mix(1.0, depth_m, frame.perspective));

    // Fog fades to the sky behind, so that what it hides leaves no outline.
    let distance_m = length(world - frame.eye) + 1e-6;
    let fog = fog_at(distance_m);
    let sky = sky_color((world - frame.eye) / distance_m, frame.zenith, frame.horizon, frame.star_brightness);
    surface.fog = vec4f(sky * fog, 1.0 - fog);

    let moon = frame.moon_from_world * vec4f(world + normal * frame.moon_texel_m, 1.0);
    surface.in_first.w = moon.x * 0.5 + 0.5;
    surface.in_second.w = 0.5 - moon.y * 0.5;
    surface.in_third.w = moon.z;
    surface.moonlight = frame.moonlight * saturate(dot(normal, frame.to_moon));

    surface.tints.w = pack_tint(frame.snow);
    if TORCHES > 0u {
        let torch = torch_at_vertex(torches.first, world, normal);
        surface.in_first = vec4f(torch.point, surface.in_first.w);
        surface.to_first = torch.toward;
        surface.tints.x = torch.tint;
    }
    if TORCHES > 1u {
        let torch = torch_at_vertex(torches.second, world, normal);
        surface.in_second = vec4f(torch.point, surface.in_second.w);
        surface.to_second = torch.toward;
        surface.tints.y = torch.tint;
    }
    if TORCHES > 2u {
        let torch = torch_at_vertex(torches.third, world, normal);
        surface.in_third = vec4f(torch.point, surface.in_third.w);
        surface.to_third = torch.toward;
        surface.tints.z = torch.tint;
    }
    return surface;
}

fn torch_light(shadows: texture_depth_2d, point: vec4f, toward: vec4f, tint: u32, normal: vec3f) -> vec3f {
    let facing = saturate(dot(normal, toward.xyz) * inverseSqrt(dot(toward.xyz, toward.xyz) + 1e-6));
    // A rough surface catches more of a grazing light than a smooth one would.
    let caught = facing * (1.6 - 0.9 * facing);
    let packed = unpack4x8unorm(tint);
    return packed.rgb * packed.rgb * (torch_reach(shadows, point.xyz, 1.0 / packed.a) * toward.w * caught);
}

// All the light that falls on a pixel.
fn light_on(surface: Surface, normal: vec3f) -> vec3f {
    var light = surface.light.rgb;
    if MOONLIT {
        // What is past the far side of the map is lit. Multisampling would undo a clamp at the vertices.
        let moon = vec3f(surface.in_first.w, surface.in_second.w, max(surface.in_third.w, 0.0));
        light += surface.moonlight * textureSampleCompareLevel(moon_shadows, shadow_sampler, moon.xy, moon.z);
    }
    if TORCHES > 0u {
        light += torch_light(first_shadows, surface.in_first, surface.to_first, surface.tints.x, normal);
    }
    if TORCHES > 1u {
        light += torch_light(second_shadows, surface.in_second, surface.to_second, surface.tints.y, normal);
    }
    if TORCHES > 2u {
        light += torch_light(third_shadows, surface.in_third, surface.to_third, surface.tints.z, normal);
    }
    return light;
}

// What the scene holds for a pixel that gives off `color`: that seen through the fog, and its depth.
fn seen(surface: Surface, color: vec3f) -> vec4f {
    return vec4f(color * surface.fog.a + surface.fog.rgb, surface.normal.w);
}
