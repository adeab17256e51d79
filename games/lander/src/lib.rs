//! Head Lander: fly a robot's head onto its body.
