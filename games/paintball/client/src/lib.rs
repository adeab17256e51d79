//! Night Paintball as a player sees and hears it.
