//! Rooms, lobby, prediction and lockstep over real or simulated links.
