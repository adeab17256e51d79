//! Which of a sheet's frames is shown when.

use std::ops::RangeInclusive;

use nightjar_core::names;
use serde::Deserialize;

/// A moment in a sheet's animation. The default is its first frame.
///
/// ```
/// # let (time_s, since_shot_s) = (12.0, 0.1);
/// nightjar_render::Animation::looping("idle", time_s).interrupted_by("fire", since_shot_s);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Animation<'a> {
    pub(crate) tag: &'a str,
    pub(crate) time_s: f64,
    pub(crate) interruption: Option<(&'static str, f64)>,
}

impl<'a> Animation<'a> {
    /// The frames tagged `tag`, in any case, going round since `time_s` ago. A sheet with no such
    /// tag plays its first one, and a sheet with no tags all of its frames.
    pub const fn looping(tag: &'a str, time_s: f64) -> Self {
        Self { tag, time_s, interruption: None }
    }

    /// Shows `tag` instead, if the sheet has it and it has not ended since it began `since_s` ago.
    /// It plays once, or as often as its Repeat says.
    pub const fn interrupted_by(self, tag: &'static str, since_s: f64) -> Self {
        Self { interruption: Some((tag, since_s)), ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub(super) picture: usize,
    pub(super) duration_s: f64,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

pub(super) struct Tag {
    pub(super) name: String,
    pub(super) frames: RangeInclusive<usize>,
    pub(super) direction: Direction,
    /// How many passes it makes, if it says. There and back are two.
    pub(super) repeat: Option<u16>,
}

/// A tag, laid out in time.
#[derive(Debug)]
struct Clip {
    name: String,
    /// The pictures of one cycle, each with the time at which it ends.
    cycle: Vec<(usize, f64)>,
    /// How long it lasts when it does not loop.
    length_s: f64,
}

impl Clip {
    fn new(Tag { name, frames, direction, repeat }: Tag, all: &[Frame]) -> Self {
        let mut pass = all[frames].to_vec();
        if matches!(direction, Direction::Reverse | Direction::PingpongReverse) {
            pass.reverse();
        }
        let turns = matches!(direction, Direction::Pingpong | Direction::PingpongReverse);
        let passes = f64::from(repeat.unwrap_or(if turns { 2 } else { 1 }));
        let mut length_s = passes * pass.iter().map(|frame| frame.duration_s).sum::<f64>();
        if let (true, [first, between @ .., last]) = (turns, &pass[..]) {
            // The frame at which it turns is shown once.
            length_s -= (passes / 2.0).floor() * last.duration_s;
            length_s -= ((passes - 1.0) / 2.0).floor() * first.duration_s;
            pass = pass.iter().chain(between.iter().rev()).copied().collect();
        }
        let cycle = pass.iter().scan(0.0, |end_s, frame| {
            *end_s += frame.duration_s;
            Some((frame.picture, *end_s))
        });
        Self { name, cycle: cycle.collect(), length_s }
    }

    fn picture_at(&self, time_s: f64) -> usize {
        let last = self.cycle.len() - 1;
        let within_s = time_s.rem_euclid(self.cycle[last].1);
        self.cycle[self.cycle.partition_point(|&(_, end_s)| end_s <= within_s).min(last)].0
    }
}

/// A sheet's clips. It has at least one.
#[derive(Debug)]
pub(super) struct Timing(Vec<Clip>);

impl Timing {
    /// There must be a frame, and each tag must lie within them.
    pub(super) fn new(frames: Vec<Frame>, mut tags: Vec<Tag>) -> Self {
        if tags.is_empty() {
            let (name, direction) = Default::default();
            tags.push(Tag { name, frames: 0..=frames.len() - 1, direction, repeat: None });
        }
        Self(tags.into_iter().map(|tag| Clip::new(tag, &frames)).collect())
    }

    pub(super) fn picture_at(&self, animation: &Animation<'_>) -> usize {
        let clip = |tag| self.0.iter().find(|clip| names::is_same_name(&clip.name, tag));
        if let Some((tag, since_s)) = animation.interruption
            && let Some(clip) = clip(tag).filter(|clip| (0.0..clip.length_s).contains(&since_s))
        {
            return clip.picture_at(since_s);
        }
        clip(animation.tag).unwrap_or(&self.0[0]).picture_at(animation.time_s)
    }
}
