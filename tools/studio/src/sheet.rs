//! Packs an animation as Aseprite's Export Sprite Sheet does: a row of trimmed frames, and their JSON.

use image::{RgbaImage, imageops};
use serde_json::{Map, Value, json};

use crate::paint::Picture;

/// A named run of frames.
pub struct Tag {
    /// What a game calls it.
    pub name: &'static str,
    /// `forward`, `reverse`, `pingpong` or `pingpong_reverse`.
    pub direction: &'static str,
    /// Each picture, and for how many milliseconds it is shown.
    pub frames: Vec<(Picture, u32)>,
}

/// The sheet called `name`, and its JSON in the Hash form.
pub(crate) fn pack(name: &str, tags: &[Tag]) -> (RgbaImage, Value) {
    let (mut parts, mut frames, mut listed) = (Vec::new(), Map::new(), Vec::new());
    let (mut width, mut height) = (0, 0);
    for tag in tags {
        let (from, to) = (frames.len(), frames.len() + tag.frames.len() - 1);
        listed
            .push(json!({ "name": tag.name, "from": from, "to": to, "direction": tag.direction }));
        for (picture, duration_ms) in &tag.frames {
            let whole = picture.image();
            let [x, y, w, h] = painted_part(&whole);
            let frame = json!({
                "frame": { "x": width, "y": 0, "w": w, "h": h },
                "rotated": false,
                "trimmed": (w, h) != whole.dimensions(),
                "spriteSourceSize": { "x": x, "y": y, "w": w, "h": h },
                "sourceSize": { "w": whole.width(), "h": whole.height() },
                "duration": duration_ms,
            });
            frames.insert(format!("{name} {}", frames.len()), frame);
            parts.push((width, imageops::crop_imm(&whole, x, y, w, h).to_image()));
            width += w;
            height = height.max(h);
        }
    }
    let mut sheet = RgbaImage::new(width, height);
    for (x, part) in parts {
        imageops::replace(&mut sheet, &part, x.into(), 0);
    }
    let meta = json!({
        "image": format!("{name}.png"),
        "format": "RGBA8888",
        "size": { "w": width, "h": height },
        "scale": "1",
        "frameTags": listed,
    });
    (sheet, json!({ "frames": frames, "meta": meta }))
}

/// The left, top, width and height of what is not clear.
fn painted_part(image: &RgbaImage) -> [u32; 4] {
    let painted = image.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0);
    let [left, top, right, bottom] =
        painted.fold([u32::MAX, u32::MAX, 0, 0], |so_far, (x, y, _)| {
            [so_far[0].min(x), so_far[1].min(y), so_far[2].max(x), so_far[3].max(y)]
        });
    if left > right { [0, 0, 1, 1] } else { [left, top, right - left + 1, bottom - top + 1] }
}
