//! The words of the menus that every game has.

nightjar_core::words! {
    /// The menu that the game opens with.
    TITLE_MENU = "title_menu" {
        PLAY = "Play",
        /// Goes on with a game that was left unfinished. Also on the page of replays.
        CONTINUE = "Continue",
        /// Beside Continue: which game that is, and how long it has lasted.
        UNFINISHED = "{map}, {time}",
        HOST = "Host",
        JOIN = "Join",
        /// The button and the heading of its page.
        CONTROLS = "Controls",
        /// The button and the heading of its page.
        SETTINGS = "Settings",
        /// The button and the heading of its page.
        REPLAYS = "Replays",
        FULLSCREEN = "Fullscreen",
        QUIT = "Quit",
        /// In place of Quit, in a program with several games.
        ALL_GAMES = "All games",
        /// The heading of the maps that follow a campaign and are in none.
        OTHER_MAPS = "Other maps",
        /// On a map that is locked.
        LOCKED = "Win {map} to unlock it.",
        /// For screen readers.
        STARS = "{stars} of {most} stars",
        /// Picks the whole of a map that has parts, such as a set of stages.
        ALL_PARTS = "All",
        /// Under those buttons, when one part is picked.
        PART = "{title}. {about}",
        /// An option beside Play that is switched on.
        ON = "on",
        /// An option beside Play that is switched off.
        OFF = "off",
        /// In place of a map's best scores.
        NO_SCORES = "None yet",
        /// The best scores, on a phone.
        SCORES = "{label}: {scores}",
        /// In place of the scores in that line.
        NO_SCORES_IN_LINE = "none yet",
        /// That line, when scores cannot be stored.
        SCORES_NOT_KEPT = "{label}: {scores} (not kept)",
        /// On a map that cannot be played.
        BROKEN_MAP = "Its files have errors.",
        /// In place of the menu, when no map can be played.
        BROKEN_GAME = "The game starts as soon as its files are fixed and saved.",
    }

    /// The menu that Esc opens.
    PAUSE_MENU = "pause_menu" {
        PAUSED = "Paused",
        RESUME = "Resume",
        RESTART = "Restart",
        MAIN_MENU = "Main menu",
        /// After one of the game's files has been edited.
        NO_SCORE = "The game's data has changed during this run, so it sets no score.",
        /// The heading when a bug has stopped the game.
        STOPPED = "Stopped",
        /// What that bug was.
        BUG = "The game {cause}",
        /// What to do about it.
        REPORT_BUG = "Save the replay, and send it to whoever made the game.",
    }

    /// The pages that open from those menus.
    PAGES = "pages" {
        /// Closes a page.
        BACK = "Back",
        /// A heading among the settings.
        GAMEPAD = "Gamepad",
    }

    /// The page on which keys and buttons are changed.
    CONTROLS_PAGE = "controls_page" {
        /// What Esc does.
        OPENS_MENU = "Pause menu",
        /// What Start does.
        OPENS_MENU_ON_PAD = "Pause menu, on a gamepad",
        /// What F3 does.
        SHOWS_FRAME_TIMES = "Frame times",
        /// What F11 does.
        FILLS_SCREEN = "Fullscreen",
        /// Before the key of an action that has a second one.
        SPARE_KEY = "{key} or",
        PRESS_KEY = "Press a key",
        PRESS_KEY_HELP = "Click, then press another key",
        PRESS_BUTTON = "Press a button",
        PRESS_BUTTON_HELP = "Click, then press a button or push a stick",
        RESET_KEYS = "Reset keys",
        RESET_KEYS_HELP = "Undo every change on this page",
        KEY_POSITIONS = "Keys go by position, named as on a US keyboard.",
        KEY_IS_RESERVED = "{key} is one of Nightjar's own keys, so nothing changed.",
        KEY_IS_TAKEN = "{action} no longer has {key}.",
        KEYS_ARE_SWAPPED = "{action} had {key}, and now has {other}.",
        /// In place of the other key there.
        NO_BUTTON = "no button",
        /// On a touch screen.
        LEFT_STICK = "Left stick",
        RIGHT_STICK = "Right stick",
        LEFT_THUMB = "Left thumb",
        RIGHT_THUMB = "Right thumb",
        OTHER_DEVICES = "Press a key or a gamepad's button to see its controls.",
    }

    /// What the window says of its files, and the figures that F3 shows.
    NOTICES = "notices" {
        RELOADED_FILE = "Reloaded {file}",
        RELOADED_FILES = ["Reloaded {count} file", "Reloaded {count} files"],
        MORE_PROBLEMS = "and {count} more, which the `check` command lists",
        FRAME_TIME = "Frame",
        TICK_TIME = "Tick",
        DRAW_CALLS = "Draw calls",
        SOUND_BUFFER = "Sound buffer",
        NO_SOUND_DEVICE = "no device",
        /// A time, there and in the corner of an online game.
        MILLISECONDS = "{time} ms",
    }
}
