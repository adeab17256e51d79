//! The words for listing, watching and saving replays.

nightjar_core::words! {
    /// Listing, watching and saving replays.
    REPLAYS_PAGE = "replays" {
        /// A heading in the list.
        BEST = "Best",
        /// A heading in the list.
        LATEST = "Latest",
        /// A heading in the list.
        SAVED = "Saved",
        NONE_YET = "None yet. Each game is kept here as you play it.",
        /// In a browser.
        CHOOSE_FILE = "Watch someone else's file…",
        DROP_FILE = "To watch someone else's, drop its file on this window.",
        /// For screen readers.
        WATCH_RUN = "Watch {heading}: {map}",
        /// For screen readers.
        CONTINUE_RUN = "Continue {map}",
        WAS_ONLINE = "online",
        SCORE = "score {score}",
        JUST_NOW = "just now",
        MINUTES_AGO = ["{count} min ago", "{count} min ago"],
        HOURS_AGO = ["{count} h ago", "{count} h ago"],
        DAYS_AGO = ["{count} day ago", "{count} days ago"],
        OPENING = "Opening…",
        /// The heading over a file that cannot be played.
        NO_REPLAY = "No replay",
        CANNOT_BE_PLAYED = "{file} cannot be played: {cause}.",
        /// For screen readers, on the bar under a replay.
        PLAY_REPLAY = "Play",
        /// For screen readers.
        PAUSE_REPLAY = "Pause",
        PAUSE_HELP = "Space. Left and Right skip five seconds",
        /// For screen readers.
        TIME = "Time",
        /// For screen readers.
        SPEED = "Speed",
        SPEED_HELP = "Speed: Up and Down",
        PAD_HELP = "A: pause  ·  Left, Right: skip  ·  Up, Down: speed  ·  Y: save  ·  B: back",
        RULES_HAVE_CHANGED = "The rules have changed since this run: they differ by tick {tick}, at {time}. \
            It goes on from each of its stored states.",
        FILE_IS_CUT = "The file is cut off. It holds {time} of play.",
        ENDS_IN_BUG = "The rules panic on the tick after its last: {cause}.",
        /// On the pause menu, an end screen and that bar.
        SAVE_REPLAY = "Save replay",
        /// Beside it on an end screen, with a gamepad.
        SAVE_ON_PAD = "or leave: {button}",
        IS_SAVED = "Saved. Send this file to anyone who has the game.",
        COPY_PATH = "Copy path",
        IS_DOWNLOADED = "{file} is in your downloads. Send it to anyone who has the game.",
        IS_NOT_SAVED = "The replay is not saved: {cause}.",
    }
}
