//! Sounds and music from a project's files, played through kira.
