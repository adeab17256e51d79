// What solids and models share: the colours of an instance, and the cover that lies on it.

const SELECTED_COLOR = vec3f(1.0, 0.42, 0.05);
const SELECTED_GLOW = 0.18;
// Cover lies where the normal's y is above this, unless a finish says otherwise.
const COVERED_ABOVE_Y = 0.78;

fn is_selected_instance(instance: Instance) -> bool {
    return instance.color.a > 0.75;
}

fn albedo_of(instance: Instance) -> vec3f {
    let color = linear_from_srgb(instance.color.rgb);
    return select(color, mix(color, SELECTED_COLOR, 0.35), is_selected_instance(instance));
}

fn selection_glow(instance: Instance) -> vec3f {
    return select(vec3f(0.0), SELECTED_COLOR * SELECTED_GLOW, is_selected_instance(instance));
}

// What the viewer holds gets a light of its own, or it would be a black shape at night.
fn held_light(instance: Instance, normal: vec3f) -> vec4f {
    let is_held = instance.color.a > 0.25 && !is_selected_instance(instance);
    let key = saturate(dot(normal, normalize(frame.up - frame.right * 0.6 + frame.forward * 0.3)));
    return vec4f(vec3f(select(0.0, 0.02 + 0.22 * key * key, is_held)), 0.0);
}

// Above 0 where cover lies on a surface, and by 0.5 where it lies in full.
fn cover_lying(normal: vec3f, above_y: f32, noise: vec4f) -> f32 {
    return (normal.y - above_y + (noise.b + noise.a * 0.5) * 0.5) * 14.0;
}
