//! Playing clips one after another, with a fade between them.

/// One clip's part in a pose.
#[derive(Clone, Debug, PartialEq)]
pub struct ClipTime {
    /// The clip's name.
    pub clip: String,
    /// How long it has played.
    pub time_s: f32,
    /// Its share of the pose.
    pub weight: f32,
    /// Whether it starts again at its end, or holds its last pose.
    pub loops: bool,
}

impl ClipTime {
    /// The whole pose from one clip that loops.
    pub fn new(clip: &str, time_s: f32) -> Self {
        Self { clip: clip.to_owned(), time_s, weight: 1.0, loops: true }
    }

    pub(super) fn time_in(&self, length_s: f32) -> f32 {
        if self.loops && length_s > 0.0 { self.time_s.rem_euclid(length_s) } else { self.time_s }
    }
}

/// What one character is playing. A view keeps it, and says in each frame which clip is wanted.
///
/// ```
/// use nightjar_scene::Animator;
///
/// let mut animator = Animator::default();
/// animator.play("Idle", 0.1);
/// animator.play("Run", animator.fade_s / 4.0);
/// let weights: Vec<_> = animator.pose().iter().map(|part| part.weight).collect();
/// assert_eq!(weights, [0.75, 0.25]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Animator {
    /// How long one clip takes to give way to the next.
    pub fade_s: f32,
    playing: Vec<ClipTime>,
}

impl Default for Animator {
    fn default() -> Self {
        Self { fade_s: 0.15, playing: Vec::new() }
    }
}

impl Animator {
    /// Moves on by `dt_s`, toward playing `clip` round and round.
    pub fn play(&mut self, clip: &str, dt_s: f32) {
        self.advance(clip, true, dt_s);
    }

    /// Moves on by `dt_s`, toward playing `clip` once and holding its last pose.
    pub fn play_once(&mut self, clip: &str, dt_s: f32) {
        self.advance(clip, false, dt_s);
    }

    /// The blend for a [`ModelInstance`](crate::ModelInstance).
    pub fn pose(&self) -> Vec<ClipTime> {
        self.playing.clone()
    }

    fn advance(&mut self, clip: &str, loops: bool, dt_s: f32) {
        let is_wanted = |part: &ClipTime| part.clip == clip && part.loops == loops;
        // A clip that is wanted again while it fades goes on, unless it is one that plays once.
        let is_last = self.playing.last().is_some_and(is_wanted);
        let known = self.playing.iter().rposition(is_wanted).filter(|_| loops || is_last);
        let fresh = || ClipTime { weight: 0.0, loops, ..ClipTime::new(clip, 0.0) };
        let mut wanted = known.map_or_else(fresh, |index| self.playing.remove(index));
        let others: f32 = self.playing.iter().map(|part| part.weight).sum();
        let left = (others - dt_s / self.fade_s).max(0.0);
        self.playing.retain_mut(|part| {
            part.weight *= left / others;
            part.weight > 0.0
        });
        wanted.weight = 1.0 - left;
        self.playing.push(wanted);
        self.playing.iter_mut().for_each(|part| part.time_s += dt_s);
    }
}
