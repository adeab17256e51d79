//! The window, input, menus and settings that run any game.
