// Bloom: the brightest light goes down a chain of ever smaller textures, and is summed on the way up.

// Light starts to bloom above this.
const THRESHOLD = 1.2;
// No pixel gives more than this, or a single glint would flash across the picture.
const BRIGHTEST = 24.0;
// Each level keeps this share of the wider ones, so a halo is strongest near its source.
const WIDE_SHARE = 0.72;

// The mean of four samples about `uv`, each of which blends four texels.
fn blurred(uv: vec2f, reach: vec2f) -> vec3f {
    let mirrored = vec2f(reach.x, -reach.y);
    return (source_at(uv + reach) + source_at(uv - reach) + source_at(uv + mirrored) + source_at(uv - mirrored)) / 4.0;
}

fn texel() -> vec2f {
    return 1.0 / vec2f(textureDimensions(source));
}

@fragment
fn brightest(screen: Screen) -> @location(0) vec4f {
    let color = max(blurred(screen.uv, fwidth(screen.uv) / 4.0), vec3f(0.0));
    let peak = max(max(color.r, color.g), max(color.b, 1e-4));
    return vec4f(color * (clamp(peak - THRESHOLD, 0.0, BRIGHTEST) / peak * screen.bloom * 0.34), 0.0);
}

@fragment
fn shrink(screen: Screen) -> @location(0) vec4f {
    return vec4f(blurred(screen.uv, texel() * 0.85) * WIDE_SHARE, 0.0);
}

@fragment
fn spread(screen: Screen) -> @location(0) vec4f {
    return vec4f(blurred(screen.uv, texel() * 0.5), 0.0);
}
