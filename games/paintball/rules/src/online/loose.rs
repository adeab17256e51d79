//! The loose props that a client shows. It simulates none: they follow the server's word, at the time
//! that the other players are drawn at.

use std::collections::BTreeMap;

use nightjar_net::predict::{Blend, Track};
use nightjar_physics::{Bodies, BodyId, BodyStatus};

use super::wire::PackedStatus;
use crate::{World, data::MAX_LOOSE};

/// How many steps of each are kept: two seconds, at the highest tick rate.
const TRACK_STEPS: u32 = 240;
/// A body may be of a version of the map that has yet to come, so unknown ones are kept, up to this many.
pub(super) const MAX_KNOWN: usize = 4 * MAX_LOOSE;

#[derive(Clone, Copy)]
struct Status(BodyStatus);

impl Blend for Status {
    fn blend(&self, next: &Self, share: f32) -> Self {
        use BodyStatus::{Asleep, Awake};
        match (self.0, next.0) {
            (Awake(from) | Asleep(from), Awake(to) | Asleep(to)) => {
                Self(Awake(from.blend(to, share)))
            }
            _ => *self,
        }
    }
}

/// The statuses that have been heard and are yet to be shown.
#[derive(Default)]
pub(super) struct LooseTracks(BTreeMap<BodyId, Track<Status>>);

impl LooseTracks {
    /// Takes the changes from tick `earlier` to `tick`. `shown` is what is drawn now.
    pub(super) fn hear(
        &mut self,
        [earlier, tick]: [i64; 2],
        (changes, has_restarted): (&[(BodyId, PackedStatus)], bool),
        shown: &Bodies,
        world: &World,
    ) {
        for &(id, loose) in changes {
            let body = world.bodies.get(id);
            if body.is_none() && self.0.len() + shown.stored_count() >= MAX_KNOWN {
                continue;
            }
            let track = self.0.entry(id).or_insert_with(|| Track::new(TRACK_STEPS));
            if has_restarted {
                // It goes to its place at once, and not across the map.
                track.push(earlier, Status(loose.into()));
            } else if track.newest().is_none_or(|newest| newest < earlier) {
                // It was not in the earlier news, so it lay still until then.
                let lay = track.at(earlier as f64).map_or(shown.status(id), |it| it.0);
                let home = body.and_then(|body| body.home).filter(|_| lay == BodyStatus::Home);
                track.push(earlier, Status(home.map_or(lay, BodyStatus::Asleep)));
            }
            track.push(tick, Status(loose.into()));
        }
    }

    /// Makes `shown` what it was at the server's tick `viewed`.
    pub(super) fn show(&mut self, viewed: f64, shown: &mut Bodies) {
        self.0.retain(|&id, track| {
            if let Some(Status(status)) = track.at(viewed) {
                shown.set_status(id, status);
            }
            track.newest().is_some_and(|newest| newest as f64 > viewed)
        });
    }
}
