//! The sounds that every project of this game has, whatever its files name.

/// Declares each sound's path, and the list of them all, so that none can be left out of it.
macro_rules! sounds {
    ($($constant:ident = $name:literal,)*) => {
        $(pub(crate) const $constant: &str = concat!("assets/defense/sounds/", $name, ".wav");)*
        pub(super) const ALL: &[&str] = &[$($constant),*];
    };
}

sounds! {
    BEAM = "beam",
    BUILD = "build",
    BURST = "burst",
    CLEAR = "clear",
    LAUNCH = "launch",
    LEAK = "leak",
    LOSE = "lose",
    PACE = "pace",
    PICK = "pick",
    PULSE = "pulse",
    REFUSE = "refuse",
    SELL = "sell",
    STOP = "stop",
    UPGRADE = "upgrade",
    WAVE = "wave",
    WIN = "win",
}
