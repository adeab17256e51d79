//! Makes the built-in project's sounds and sprites.
