//! One player's poses, by their count of steps.

use std::collections::VecDeque;

/// A pose that can be mixed with a later one.
pub trait Blend: Clone {
    /// The pose `share` of the way from this one to `next`.
    fn blend(&self, next: &Self, share: f32) -> Self;
}

/// Poses at rising step counts.
///
/// When the server catches up on late inputs, a player takes several steps in one tick. By ticks they
/// would seem to stop and then leap; by steps they walk evenly.
#[derive(Clone, Debug)]
pub struct Track<T> {
    poses: VecDeque<(i64, T)>,
    /// How many steps back poses are kept.
    span: i64,
}

impl<T: Blend> Track<T> {
    /// A track that remembers `span` steps.
    pub fn new(span: u32) -> Self {
        Self { poses: VecDeque::new(), span: span.into() }
    }

    /// Adds the pose after step number `step`, in place of any from that step on.
    pub fn push(&mut self, step: i64, pose: T) {
        while self.poses.pop_back_if(|(last, _)| *last >= step).is_some() {}
        self.poses.push_back((step, pose));
        while self.poses.get(1).is_some_and(|(second, _)| *second <= step - self.span) {
            self.poses.pop_front();
        }
    }

    /// The last step that has a pose.
    pub fn newest(&self) -> Option<i64> {
        self.poses.back().map(|(step, _)| *step)
    }

    /// The pose at `step`. Beyond either end it stays as it is there: a guess could cross a wall.
    pub fn at(&self, step: f64) -> Option<T> {
        let later = self.poses.partition_point(|(known, _)| *known as f64 <= step);
        let (from_step, from) = self.poses.get(later.saturating_sub(1))?;
        Some(match self.poses.get(later).filter(|_| later > 0) {
            Some((to_step, to)) => {
                from.blend(to, ((step - *from_step as f64) / (to_step - from_step) as f64) as f32)
            }
            None => from.clone(),
        })
    }
}
