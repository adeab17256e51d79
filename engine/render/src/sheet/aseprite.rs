//! The JSON that Aseprite's Export Sprite Sheet writes beside a PNG, in its Hash and Array forms.

use std::fmt;

use image::{RgbaImage, imageops};
use serde::{
    Deserialize, Deserializer,
    de::{IgnoredAny, MapAccess, SeqAccess, Visitor},
};

use super::{
    MAX_SIDE_PX,
    animation::{Direction, Frame, Tag, Timing},
};

const MAX_FRAMES: usize = 512;
const MAX_TAGS: usize = 256;
/// The most pixels in all of a sheet's different frames, at their untrimmed size.
const MAX_PIXELS: u64 = MAX_SIDE_PX as u64 * MAX_SIDE_PX as u64;
const EXPORT_AGAIN: &str = "export the sheet again, with both Output File and JSON Data ticked";

#[derive(Deserialize)]
struct Export {
    #[serde(deserialize_with = "in_order")]
    frames: Vec<ExportedFrame>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    size: Option<Size>,
    frame_tags: Vec<ExportedTag>,
}

#[derive(Deserialize)]
struct ExportedFrame {
    #[serde(flatten)]
    region: Region,
    #[serde(default)]
    rotated: bool,
    #[serde(rename = "duration")]
    duration_ms: u32,
}

/// Where a frame is in the sheet, and where that lay in the sprite before it was trimmed.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Region {
    frame: Rect,
    sprite_source_size: Rect,
    source_size: Size,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
struct Rect {
    x: i32,
    y: i32,
    w: u16,
    h: u16,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
struct Size {
    w: u32,
    h: u32,
}

#[derive(Deserialize)]
struct ExportedTag {
    name: String,
    from: i32,
    to: i32,
    #[serde(default)]
    direction: Direction,
    /// A number, which Aseprite writes in quotes.
    #[serde(default)]
    repeat: serde_json::Value,
}

/// A sheet's frames, cut apart.
pub(super) struct Cut {
    pub(super) pictures: Vec<RgbaImage>,
    pub(super) timing: Timing,
    /// What is wrong, but does not keep it from playing.
    pub(super) warning: Option<String>,
}

/// Whether `text` is whole JSON with no frames in it, as another tool may keep beside a picture.
pub(super) fn is_other_json(text: &str) -> bool {
    serde_json::from_str::<serde_json::Value>(text).is_ok_and(|json| json.get("frames").is_none())
}

/// Cuts `sheet` as the JSON in `text` says. An error is what is wrong with that, and what to do.
pub(super) fn cut(text: &str, sheet: &RgbaImage) -> Result<Cut, String> {
    let Export { frames: exported, meta } = serde_json::from_str(text)
        .map_err(|error| format!("this is not Aseprite's JSON Data ({error}): {EXPORT_AGAIN}"))?;
    let (width, height) = sheet.dimensions();
    if let Some(Size { w, h }) = meta.size.filter(|size| (size.w, size.h) != (width, height)) {
        return Err(format!(
            "it is for a sheet of {w} by {h} pixels, but the PNG has {width} by {height}: {EXPORT_AGAIN}"
        ));
    }
    if !(1..=MAX_FRAMES).contains(&exported.len()) || meta.frame_tags.len() > MAX_TAGS {
        return Err(format!("a sheet has 1 to {MAX_FRAMES} frames, and at most {MAX_TAGS} tags"));
    }
    let (mut regions, mut frames) = (Vec::new(), Vec::new());
    for (number, frame) in (1..).zip(&exported) {
        if let Some(fault) = frame.fault(sheet) {
            return Err(format!("frame {number} {fault}"));
        }
        // Linked and merged frames share one picture.
        let picture = regions.iter().position(|it| *it == frame.region).unwrap_or_else(|| {
            regions.push(frame.region);
            regions.len() - 1
        });
        frames.push(Frame { picture, duration_s: f64::from(frame.duration_ms.max(1)) / 1000.0 });
    }
    let pixels = |region: &Region| u64::from(region.source_size.w * region.source_size.h);
    if regions.iter().map(pixels).sum::<u64>() > MAX_PIXELS {
        return Err(format!(
            "untrimmed, its frames would fill more than {MAX_SIDE_PX} by {MAX_SIDE_PX} pixels: make the sprite's canvas smaller"
        ));
    }
    let lost = meta.frame_tags.iter().find(|tag| tag.within(frames.len()).is_none());
    let warning = lost.map(|tag| {
        format!(
            "the tag {:?} has frames that the sheet lacks, so it is not played: export all frames, without Ignore Empty",
            tag.name
        )
    });
    let tags = meta.frame_tags.iter().filter_map(|tag| tag.within(frames.len())).collect();
    let pictures = regions.iter().map(|region| region.untrimmed(sheet)).collect();
    Ok(Cut { pictures, timing: Timing::new(frames, tags), warning })
}

impl ExportedFrame {
    fn fault(&self, sheet: &RgbaImage) -> Option<String> {
        let Region { frame, source_size, .. } = self.region;
        let fits = |start: i32, length: u16, room: u32| {
            u32::try_from(start).is_ok_and(|start| start + u32::from(length) <= room)
        };
        if self.rotated {
            Some("is rotated: pack the sheet without rotation".into())
        } else if !(fits(frame.x, frame.w, sheet.width()) && fits(frame.y, frame.h, sheet.height()))
        {
            Some(format!("lies outside the PNG: {EXPORT_AGAIN}"))
        } else if ![source_size.w, source_size.h].iter().all(|it| (1..=MAX_SIDE_PX).contains(it)) {
            Some(format!("must be 1 to {MAX_SIDE_PX} pixels wide and high"))
        } else {
            None
        }
    }
}

impl Region {
    fn untrimmed(&self, sheet: &RgbaImage) -> RgbaImage {
        let Self { frame, sprite_source_size: kept, source_size } = *self;
        let packed = imageops::crop_imm(
            sheet,
            frame.x as u32,
            frame.y as u32,
            frame.w.into(),
            frame.h.into(),
        );
        // Inner Padding adds a border to the frame, but not to what was kept of the sprite.
        let start = |at: i32, packed: u16, kept: u16| {
            i64::from(at) - i64::from(packed.saturating_sub(kept) / 2)
        };
        let (x, y) = (start(kept.x, frame.w, kept.w), start(kept.y, frame.h, kept.h));
        let mut picture = RgbaImage::new(source_size.w, source_size.h);
        imageops::replace(&mut picture, &*packed, x, y);
        picture
    }
}

impl ExportedTag {
    /// The tag, if a sheet of `count` frames has all of its.
    fn within(&self, count: usize) -> Option<Tag> {
        let (from, to) = (usize::try_from(self.from).ok()?, usize::try_from(self.to).ok()?);
        let repeat = self.repeat.to_string().trim_matches('"').parse().ok().filter(|&it| it > 0);
        (from <= to && to < count).then(|| Tag {
            name: self.name.trim().to_owned(),
            frames: from..=to,
            direction: self.direction,
            repeat,
        })
    }
}

/// The frames of either form. A Hash's keys are file names, which neither sort nor need differ.
fn in_order<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<ExportedFrame>, D::Error> {
    struct Frames;

    impl<'de> Visitor<'de> for Frames {
        type Value = Vec<ExportedFrame>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a hash or an array of frames")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| array.next_element().transpose()).collect()
        }

        fn visit_map<A: MapAccess<'de>>(self, mut hash: A) -> Result<Self::Value, A::Error> {
            let entries = std::iter::from_fn(|| hash.next_entry::<IgnoredAny, _>().transpose());
            entries.map(|entry| entry.map(|(_, frame)| frame)).collect()
        }
    }

    deserializer.deserialize_any(Frames)
}
