//! The Block and Cut tools.

use egui::{Key, Modifiers};
use glam::{Quat, Vec3};
use nightjar_core::Color;
use nightjar_scene::{AssetPath, Material, Part, Primitive};
use nightjar_testkit::{Scratch, png};

use super::{Arena, MAP, NONE, block, corners, drop_files, open, outside, yard};
use crate::rig::Rig;

/// A yard with only these blocks, and the editor on it with the Block tool.
fn site(blocks: &[Part]) -> (Scratch, Rig) {
    let scratch = yard(|map| {
        map.objects.clear();
        map.blocks = blocks.into();
    });
    let mut rig = open(&scratch);
    rig.press(Key::O);
    (scratch, rig)
}

fn build(rig: &mut Rig, from: [f32; 3], to: [f32; 3]) {
    rig.drag(rig.screen(from), rig.screen(to));
}

fn all_corners(rig: &Rig) -> Vec<[[f64; 3]; 2]> {
    rig.map().blocks.iter().map(corners).collect()
}

fn is_clear(rig: &Rig, from: [f32; 3], to: [f32; 3]) -> bool {
    rig.world().collision.is_clear(from.into(), to.into())
}

#[test]
fn a_drag_builds_a_box_that_is_solid_at_once_and_one_step() {
    let (_scratch, mut rig) = site(&[]);
    let to = rig.screen([3.1, 0.0, -1.9]);
    rig.grab(rig.screen([-2.1, 0.0, 4.1]), to, NONE);
    assert!(!is_clear(&rig, [0.0, 1.0, 9.0], [0.0, 1.0, -9.0]), "before letting go");
    rig.release(to);
    assert_eq!(all_corners(&rig), [[[-2.0, 0.0, -2.0], [3.0, 3.0, 4.0]]]);
    assert_eq!(rig.documents().undo_name(), Some("Build a box"));

    rig.click("Planks material");
    assert_eq!(rig.map().blocks[0].finish, Material::Planks);
}

fn textures(rig: &Rig) -> Vec<Option<&'static str>> {
    rig.map().blocks.iter().map(|block| block.texture.map(AssetPath::as_str)).collect()
}

#[test]
fn a_texture_goes_on_the_selected_block_and_the_next_until_a_material_is_picked() {
    let (_scratch, mut rig) = site(&[block([-8.0, 0.0, -1.0], [-6.0, 2.0, 1.0])]);
    let brick = Some("textures/brick.png");
    build(&mut rig, [-2.0, 0.0, 0.0], [0.0, 0.0, 2.0]);
    rig.click("Block texture");
    rig.click("Brick");
    assert_eq!(textures(&rig), [None, brick]);
    assert_eq!(rig.map().blocks[1].color, Color::WHITE, "a colour would tint the image");
    assert!(rig.text(MAP).contains("texture = \"textures/brick.png\""));

    rig.press(Key::Escape);
    build(&mut rig, [4.0, 0.0, 0.0], [6.0, 0.0, 2.0]);
    assert_eq!(textures(&rig), [None, brick, brick]);
    rig.click("Planks material");
    assert_eq!(textures(&rig), [None, brick, None]);
}

#[test]
fn a_dropped_image_is_offered_as_a_blocks_texture() {
    let (scratch, mut rig) = site(&[]);
    build(&mut rig, [-2.0, 0.0, 0.0], [0.0, 0.0, 2.0]);
    drop_files(&mut rig, [outside(&scratch, "wet_moss.png", png(2, 2, |_, _| [0, 99, 0, 255]))]);
    rig.click("Block texture");
    rig.click("Wet moss");
    assert_eq!(textures(&rig), [Some("textures/wet_moss.png")]);
}

#[test]
fn blocks_stand_on_tops_stick_out_of_walls_and_a_line_is_a_wall() {
    let (_scratch, mut rig) = site(&[block([-4.0, 0.0, -4.0], [4.0, 3.0, 4.0])]);
    rig.click("Rail height");
    build(&mut rig, [-3.0, 3.0, 3.9], [3.0, 3.0, 3.9]);
    rig.press(Key::Escape);
    build(&mut rig, [-2.0, 1.0, 4.0], [1.0, 1.5, 4.0]);
    assert_eq!(
        all_corners(&rig)[1..],
        [[[-3.0, 3.0, 3.75], [3.0, 4.0, 4.0]], [[-2.0, 1.0, 4.0], [1.0, 1.5, 5.0]]]
    );
}

#[test]
fn a_handle_pulls_its_face_alone_on_a_turned_block_too() {
    let turned = Part { turn_deg: [0.0, 30.0, 0.0], ..block([-2.0, 0.0, -1.0], [2.0, 2.0, 1.0]) };
    let (_scratch, mut rig) = site(&[turned]);
    rig.click_at(rig.screen([0.0, 2.0, 0.0]), NONE);
    let (middle, along) = (Vec3::Y, Quat::from_rotation_y(30_f32.to_radians()) * Vec3::X);
    rig.drag(rig.screen(middle + along * 2.0), rig.screen(middle + along * 3.55));
    let pulled = rig.map().blocks[0];
    assert_eq!((pulled.size_m, pulled.turn_deg), ([5.5, 2.0, 2.0], turned.turn_deg));
    assert!(pulled.solid().center.distance(middle + along * 0.75) < 0.002);

    // Shift takes a face anywhere, and it stops short of the other side.
    let (from, to) = (rig.screen([1.5, 2.0, -0.5]), rig.screen([1.5, -3.0, -0.5]));
    rig.grab(from, to, Modifiers::SHIFT);
    rig.release(to);
    assert_eq!(corners(&rig.map().blocks[0]).map(|corner| corner[1]), [0.0, 0.25]);
}

#[test]
fn a_room_is_stretched_as_a_whole_and_keeps_its_walls_thin() {
    let (_scratch, mut rig) = site(&[]);
    rig.click("Room shape");
    build(&mut rig, [-3.0, 0.0, -3.0], [3.0, 0.0, 3.0]);
    assert!(is_clear(&rig, [-2.7, 0.3, -2.7], [2.7, 2.95, 2.7]), "it is hollow");
    build(&mut rig, [3.0, 1.5, 0.0], [5.0, 1.5, 0.0]);
    let all = all_corners(&rig);
    assert!(all.contains(&[[4.75, 0.25, -2.75], [5.0, 3.0, 2.75]]), "{all:?}");
    assert!(all.contains(&[[-3.0, 3.0, -3.0], [5.0, 3.25, 3.0]]), "{all:?}");
}

#[test]
fn a_stair_rises_the_way_of_the_drag_and_reaches_the_floor_that_it_ends_on() {
    let (_scratch, mut rig) = site(&[block([2.0, 0.0, -4.0], [8.0, 2.0, 4.0])]);
    rig.click("Stair shape");
    build(&mut rig, [-2.0, 0.0, 0.0], [2.05, 2.0, 2.0]);
    let stair = rig.map().blocks[1];
    assert_eq!(
        (stair.shape, corners(&stair)),
        (Primitive::Stair, [[-2.0, 0.0, 0.0], [2.0, 2.0, 2.0]])
    );
    assert!(
        is_clear(&rig, [-1.0, 1.0, -3.0], [-1.0, 1.0, 5.0])
            && !is_clear(&rig, [1.0, 1.0, -3.0], [1.0, 1.0, 5.0])
    );

    // Shift turns it into a roof.
    rig.press(Key::Escape);
    let ridge = rig.screen([-3.0, 0.0, 8.0]);
    rig.grab(rig.screen([3.0, 0.0, 10.0]), ridge, Modifiers::SHIFT);
    rig.release(ridge);
    assert_eq!(rig.map().blocks[2].size_m, [6.0, 1.75, 2.0]);
    rig.ctrl(Key::Z);

    // On one floor, it is no higher than can be walked.
    rig.click("Ramp shape");
    build(&mut rig, [-8.0, 0.0, 2.0], [-7.0, 0.0, 0.0]);
    assert_eq!(corners(&rig.map().blocks[2]), [[-8.0, 0.0, 0.0], [-7.0, 1.75, 2.0]]);
}

#[test]
fn a_stair_built_under_a_cutaway_opens_the_floor_above_it() {
    let (_scratch, mut rig) = site(&[block([-5.0, 2.75, -5.0], [5.0, 3.0, 5.0])]);
    rig.press(Key::J);
    rig.click("Stair shape");
    build(&mut rig, [0.0, 0.0, 2.0], [1.5, 0.0, -2.0]);
    assert!(is_clear(&rig, [0.75, 2.0, 0.5], [0.75, 5.0, 0.5]));
    assert!(!is_clear(&rig, [-0.5, 2.0, 0.5], [-0.5, 5.0, 0.5]));
    rig.ctrl(Key::Z);
    assert_eq!(rig.map().blocks.len(), 1);
}

#[test]
fn holes_go_through_two_walls_and_across_pieces_and_spare_the_rest() {
    let front = block([-6.0, 0.0, 0.0], [6.0, 3.0, 0.25]);
    let (behind, side) =
        (block([-6.0, 0.0, -0.25], [6.0, 3.0, 0.0]), block([-4.0, 0.0, -5.0], [-3.75, 3.0, -0.25]));
    let (_scratch, mut rig) = site(&[front, behind, side]);
    let volume = |rig: &Rig| {
        rig.map().blocks.iter().map(|it| it.size_m.iter().product::<f64>()).sum::<f64>()
    };
    let whole = volume(&rig);
    rig.press(Key::U);
    rig.click_at(rig.screen([3.0, 0.6, 0.25]), NONE);
    assert_eq!(whole - volume(&rig), 1.5 * 2.25 * 0.5, "a click cuts a door");
    assert!(is_clear(&rig, [3.0, 0.05, 3.0], [3.0, 0.05, -3.0]));

    build(&mut rig, [-5.0, 1.0, 0.25], [5.0, 2.0, 0.25]);
    assert_eq!(whole - volume(&rig), (1.5 * 2.25 + 8.5 * 1.0) * 0.5);
    assert!(rig.map().blocks.contains(&side));
}

#[test]
fn what_is_built_or_put_on_it_stays_when_the_ground_is_dug_away() {
    let (_scratch, mut rig) = site(&[block([-6.0, 0.0, -1.0], [6.0, 0.25, 1.0])]);
    rig.press(Key::P);
    rig.click_at(rig.screen([0.0, 0.25, 0.0]), NONE);
    rig.click_at(rig.screen([0.0, 0.0, 3.0]), NONE);
    rig.press(Key::B);
    rig.press(Key::Num2);
    rig.brush([0.0, 3.0], 40);
    assert!(rig.height_m([0.0, 0.0]) < -0.2);
    let feet: Vec<_> = rig.world().placements.iter().map(|it| it.foot.y).collect();
    assert_eq!(feet, [0.25, rig.height_m([0.0, 3.0])]);
    assert!(!is_clear(&rig, [4.0, 1.0, 0.0], [4.0, 0.2, 0.0]));
}

#[test]
fn a_groups_top_takes_a_diagonal_wall_with_it() {
    let diagonal = Part { turn_deg: [0.0, 45.0, 0.0], ..block([2.0, 0.0, 0.0], [6.0, 2.0, 0.25]) };
    let (_scratch, mut rig) = site(&[diagonal, block([-6.0, 0.0, -2.0], [-2.0, 2.0, 2.0])]);
    rig.ctrl(Key::A);
    let top = Vec3::new((corners(&diagonal)[1][0] as f32 - 6.0) / 2.0, 2.0, 0.0);
    rig.drag(rig.screen(top), rig.screen(top + Vec3::Y));
    assert_eq!(
        rig.map().blocks.iter().map(|it| it.size_m).collect::<Vec<_>>(),
        [[4.0, 3.0, 0.25], [4.0, 3.0, 4.0]]
    );
}

#[test]
fn a_click_on_a_floors_edge_cuts_the_wall_above_and_not_the_floor() {
    let floor = block([-4.0, 0.0, -4.0], [4.0, 1.0, 4.0]);
    let (_scratch, mut rig) = site(&[floor, block([-4.0, 1.0, 3.75], [4.0, 3.75, 4.0])]);
    rig.press(Key::U);
    rig.click_at(rig.screen([0.0, 0.5, 4.0]), NONE);
    assert_eq!(rig.map().blocks[0], floor);
    assert!(is_clear(&rig, [0.0, 1.1, 6.0], [0.0, 1.1, 0.0]));

    rig.click_at(rig.screen([2.5, 3.6, 4.0]), NONE);
    assert!(
        all_corners(&rig).contains(&[[1.75, 3.5, 3.75], [3.25, 3.75, 4.0]]),
        "a window keeps its lintel"
    );
}

#[test]
fn a_rooms_floor_clears_a_bump_under_it() {
    let (_scratch, mut rig) = site(&[]);
    rig.press(Key::B);
    rig.enter("Radius value", "2");
    rig.brush([-3.0, 3.0], 120);
    let bump_m = f64::from(rig.height_m([-3.0, 3.0]));
    rig.press(Key::O);
    rig.click("Room shape");
    build(&mut rig, [-6.0, 0.0, -6.0], [6.0, 0.0, 6.0]);
    assert!(bump_m > 0.3 && corners(&rig.map().blocks[0])[1][1] > bump_m, "{bump_m}");
}
