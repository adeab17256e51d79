//! Night Paintball in the editor and on the command line.

mod sim;

pub(super) use sim::PaintballSim;
