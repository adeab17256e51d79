// What an environment may have, beside what frame.wgsl gives. Each switch is 0 or 1.

struct Details {
    // The colour of what lies on top of things.
    cover: vec3f,
    has_cover: f32,
    // Whether gentle ground sparkles.
    glitter: f32,
    // Whether the sun's disc has dark patches.
    mottling: f32,
}

@group(0) @binding(6) var<uniform> details: Details;
