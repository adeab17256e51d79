// One mesh of a glTF model, as the colour pass and the shadow maps both pose and cut it.

// Whether the model has joints.
override SKINNED: bool = true;

const OPAQUE = 0u;
const CUT_OUT = 1u;
// What a blended material's cut-out pass has left.
const SEE_THROUGH = 2u;
override ALPHA: u32 = CUT_OUT;

// How a texture lies: u and v are these times a vertex's two sets of coordinates, plus the offset.
struct Mapping {
    u: vec4f,
    v: vec4f,
    offset: vec4f,
}

struct Material {
    base_color: vec4f,
    emissive: vec3f,
    alpha_cutoff: f32,
    roughness: f32,
    metallic: f32,
    normal_scale: f32,
    // 1 if it is unlit.
    unlit: f32,
    // Of base colour, emissive, roughness and normals.
    mappings: array<Mapping, 4>,
}

@group(2) @binding(0) var<uniform> material: Material;
@group(2) @binding(1) var base_color_map: texture_2d<f32>;
@group(2) @binding(2) var base_color_sampler: sampler;
@group(2) @binding(3) var emissive_map: texture_2d<f32>;
@group(2) @binding(4) var emissive_sampler: sampler;
@group(2) @binding(5) var roughness_map: texture_2d<f32>;
@group(2) @binding(6) var roughness_sampler: sampler;
@group(2) @binding(7) var normal_map: texture_2d<f32>;
@group(2) @binding(8) var normal_sampler: sampler;
// The frame's joints, each as the three rows of its matrix. WebGL2 has no storage buffers.
@group(3) @binding(0) var joint_rows: texture_2d<f32>;

const JOINTS_IN_A_ROW = 512u;

struct Corner {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec4f,
    @location(7) color: vec4f,
    @location(8) joints: vec4u,
    @location(9) weights: vec4f,
    // Of its instance: the first joint, the height of the cutaway, and 1 if cover lies on it.
    @location(10) copy: vec3f,
}

struct Posed {
    world: vec3f,
    normal: vec3f,
}

fn joint_matrix(joint: u32) -> mat3x4f {
    let texel = vec2i(i32(joint % JOINTS_IN_A_ROW) * 3, i32(joint / JOINTS_IN_A_ROW));
    return mat3x4f(textureLoad(joint_rows, texel, 0), textureLoad(joint_rows, texel + vec2i(1, 0), 0), textureLoad(joint_rows, texel + vec2i(2, 0), 0));
}

fn posed(corner: Corner, instance: Instance) -> Posed {
    var point = corner.position;
    var normal = corner.normal;
    if SKINNED {
        let joints = corner.joints + u32(corner.copy.x);
        let rows = joint_matrix(joints.x) * corner.weights.x + joint_matrix(joints.y) * corner.weights.y
            + joint_matrix(joints.z) * corner.weights.z + joint_matrix(joints.w) * corner.weights.w;
        point = vec4f(point, 1.0) * rows;
        // The cofactors keep a normal true under an uneven scale, and the sign under a mirror.
        let cofactors = mat3x3f(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz), cross(rows[0].xyz, rows[1].xyz));
        normal = normal * cofactors * select(1.0, -1.0, dot(rows[0].xyz, cofactors[0]) < 0.0);
    }
    let turned = rotate(instance.rotation, normal / instance.size.xyz);
    return Posed(world_from_model(instance, point), turned * inverseSqrt(max(dot(turned, turned), 1e-36)));
}

fn mapped(map: u32, uv: vec4f) -> vec2f {
    let mapping = material.mappings[map];
    return vec2f(dot(mapping.u, uv), dot(mapping.v, uv)) + mapping.offset.xy;
}

// Whether this pass leaves a pixel out. `headroom_m` is how far it is below the cutaway.
fn is_hole(alpha: f32, cutoff: f32, headroom_m: f32) -> bool {
    return ALPHA != OPAQUE && ((alpha < cutoff) == (ALPHA == CUT_OUT) || headroom_m < 0.0);
}
