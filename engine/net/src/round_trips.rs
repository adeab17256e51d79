//! The last few measured times to the other end and back.

use std::{collections::VecDeque, time::Duration};

/// The latest `COUNT` round trips. They are read far more often than measured, so they are kept sorted.
#[derive(Debug, Default)]
pub(crate) struct RoundTrips<const COUNT: usize> {
    oldest_first: VecDeque<Duration>,
    shortest_first: Vec<Duration>,
}

impl<const COUNT: usize> RoundTrips<COUNT> {
    pub(crate) fn push(&mut self, trip: Duration) {
        if self.oldest_first.len() == COUNT {
            self.oldest_first.pop_front();
        }
        self.oldest_first.push_back(trip);
        self.shortest_first.clear();
        self.shortest_first.extend(&self.oldest_first);
        self.shortest_first.sort_unstable();
    }

    pub(crate) fn shortest_first(&self) -> &[Duration] {
        &self.shortest_first
    }
}
