//! Input, timing and menus, tried on a game that only writes down what it is given.

mod campaign;
mod fonts;
mod gamepads;
mod input;
mod menus;
mod platforms;
mod probe;
mod touches;
mod words;
