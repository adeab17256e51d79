//! The Nightjar editor and command line.
