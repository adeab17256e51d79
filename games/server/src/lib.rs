//! Hosts rooms for Nightjar's games.
