//! Rules, time and project data: the part of the engine that needs no GPU.
