// From linear light to the screen, by AgX, which keeps detail in the darks and lets bright colours pale.

// AgX mixes the primaries a little, takes logarithms over this range of stops, and bends them by an S.
const INSET = mat3x3f(0.84248, 0.04233, 0.04238, 0.07843, 0.87847, 0.07843, 0.07922, 0.07917, 0.87914);
const OUTSET = mat3x3f(1.19688, -0.05290, -0.05297, -0.09802, 1.15190, -0.09804, -0.09903, -0.09896, 1.15107);
const DARKEST_STOP = -12.47393;
const STOPS = 16.5;
// Plain AgX is rather grey, and players tell each other apart by colour.
const SATURATION = 1.25;
const CONTRAST = 0.35;

// A float's exponent, and a cubic for the rest. It is within 0.0013 stops, which no 8-bit picture shows.
fn quick_log2(x: vec3f) -> vec3f {
    let bits = bitcast<vec3i>(x);
    let fraction = vec3f(bits & vec3i(0x7fffff)) / 8388608.0;
    return vec3f(bits) / 8388608.0 - 127.0 + fraction * (1.0 - fraction) * (0.4229 - 0.1564 * fraction);
}

fn agx(light: vec3f) -> vec3f {
    let x = saturate((quick_log2(max(INSET * light, vec3f(1e-6))) - DARKEST_STOP) / STOPS);
    let bent = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    let look = bent * (1.0 + CONTRAST * (bent - 0.6) * (1.0 - bent));
    let grey = dot(look, vec3f(0.2126, 0.7152, 0.0722));
    return OUTSET * mix(vec3f(grey), look, SATURATION);
}

@fragment
fn tone_map(screen: Screen) -> @location(0) vec4f {
    let scene = textureLoad(source, vec2i(screen.pixel.xy), 0).rgb;
    let light = scene + textureSampleLevel(glow, source_sampler, screen.uv, 0.0).rgb;
    // Dither comes last, so that the sky's slow gradient has no bands.
    let dither = fract(dot(screen.pixel.xy, vec2f(0.7548777, 0.5698403))) - 0.5;
    return vec4f(agx(light * screen.exposure) + dither * (1.2 / 255.0), 1.0);
}

@fragment
fn enlarge(screen: Screen) -> @location(0) vec4f {
    return textureSampleLevel(source, source_sampler, screen.uv, 0.0);
}
