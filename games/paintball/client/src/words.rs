//! Every word that a player sees, as `words.toml` has it by default.

use nightjar_core::{Word, WordGroup};
use nightjar_paintball_rules::data::Mode;

pub(crate) const ALL: &[WordGroup] = &[MODES, HUD, FEED, LANTERN, SCOREBOARD, WARM_UP, ROOM];

nightjar_core::words! {
    /// What can be played, and how each is won.
    MODES = "modes" {
        /// Everyone for themselves.
        FREE_FOR_ALL = "Free-for-all",
        /// Two teams, for knockouts.
        TEAMS = "Teams",
        /// Two teams, for the lantern.
        CAPTURE = "Capture the Lantern",
        /// On the scoreboard of a free-for-all.
        FREE_FOR_ALL_GOAL = "The most knockouts wins",
        /// On the scoreboard of a match of teams.
        TEAMS_GOAL = "The team with the most knockouts wins",
        /// On the scoreboard of Capture the Lantern.
        CAPTURE_GOAL = "Carry the lantern to your base, more often than they do",
    }
    /// The readouts during a match.
    HUD = "hud" {
        /// Your own name, when you have given none.
        YOU = "You",
        /// Beside the torch's key.
        TORCH_ON = "Torch on",
        /// Beside the torch's key.
        TORCH_OFF = "Torch off",
        /// While you wait to return.
        KNOCKED_OUT = "Knocked out",
        /// The same, when it is known who did it.
        KNOCKED_OUT_BY = "Knocked out by {name}",
        /// Under that.
        BACK_IN = "Back in {seconds}",
        /// Under the crosshair.
        YOU_KNOCKED_OUT = "You knocked out {name}",
        /// Just after you enter.
        SAFE = "Safe for a moment, unless you fire",
        /// At the start of a match of teams.
        YOUR_TEAM = "You play for {team}",
        /// The hints at the start.
        HINT_MOVE = "{key} move",
        /// What stands for the key in that, on a gamepad.
        STICK = "Left stick",
        /// The hints at the start.
        HINT_FIRE = "{key} fire",
        /// The hints at the start.
        HINT_JUMP = "{key} jump",
        /// The hints at the start.
        HINT_CROUCH = "{key} crouch",
        /// The hints at the start.
        HINT_SCORES = "{key} scores",
    }
    /// The lines in the top corners.
    FEED = "feed" {
        /// A knockout.
        KNOCKOUT = "{name}  knocked out  {victim}",
        /// Someone comes into an online match.
        JOINED = "{name} joined",
        /// Someone goes.
        LEFT = "{name} left",
    }
    /// Capture the Lantern.
    LANTERN = "lantern" {
        /// Under the score, while it is on its stand.
        TAKE_IT = "Take the lantern",
        /// The same while you have it.
        CARRY_IT = "Carry it to your base",
        /// The same while a friend has it.
        ESCORT = "Escort {name}",
        /// The same while an opponent has it.
        STOP = "Stop {name}",
        /// The same while it lies where it was dropped.
        DROPPED = "Dropped: it goes back in {seconds}",
        /// The same after a capture.
        LIT_IN = "The lantern is lit in {seconds}",
        /// When someone takes it.
        TOOK = "{name} took the lantern",
        /// When its carrier is knocked out.
        LOST = "{name} dropped the lantern",
        /// When it is carried home.
        SCORED = "{name} scored for {team}",
        /// Under the marks that point to the lantern and to a base.
        DISTANCE = "{metres} m",
    }
    /// The table of scores, during a match and after it.
    SCOREBOARD = "scoreboard" {
        /// A column.
        PLAYER = "Player",
        /// A column.
        CAPTURES = "Captures",
        /// A column.
        KNOCKOUTS = "Knockouts",
        /// A column: the times that they were knocked out.
        DOWNED = "Downed",
        /// A column.
        ACCURACY = "Accuracy",
        /// A column, online: the matches that they have won in this room.
        WINS = "Wins",
        /// In the column of accuracy.
        PERCENT = "{percent}%",
        /// A bot's name.
        BOT = "{name}  (bot)",
        /// The name of someone who has left the room.
        AWAY = "{name}  (left)",
        /// The heading after a match.
        YOU_WIN = "You win!",
        /// The heading after a match.
        YOUR_TEAM_WINS = "Your team wins!",
        /// The heading after a match that another player or team has won.
        WINNER = "{name} wins",
        /// The heading after a match.
        DRAW = "A draw",
        /// The teams' points.
        POINTS = "{red} {red_points} : {blue_points} {blue}",
        /// Under the heading.
        NEXT_MATCH = "Next match in {seconds}",
        /// The same in a room that plays the maps in turn.
        NEXT_MAP = "On to {map} in {seconds}",
        /// After your best match against bots.
        NEW_BEST = "Your best on this map!",
        /// The heading of a room's tally.
        EVENING = "The evening so far",
        /// Under that.
        MATCHES = ["{count} match played", "{count} matches played"],
        /// The matches that each team has won in this room.
        TEAM_WINS = "Matches won:  {red} {red_points} : {blue_points} {blue}",
    }
    /// An online room before a match.
    WARM_UP = "warm_up" {
        /// In place of the clock.
        WARMING_UP = "Warm-up",
        /// Under that.
        UP_NEXT = "{mode} on {map}",
        /// While it waits.
        READY_COUNT = "{ready} of {everyone} ready",
        /// The same once half are.
        READY_WAIT = "{ready} of {everyone} ready: it starts anyway in {seconds}",
        /// The countdown.
        STARTS_IN = "The match starts in {seconds}",
        /// A prompt.
        GET_READY = "I'm ready",
        /// A prompt.
        NOT_READY = "Not ready after all",
        /// A prompt.
        JOIN_TEAM = "Join {team}",
        /// A prompt for the first person in the room.
        OTHER_MODE = "Change mode",
        /// A prompt for the first person in the room.
        BALANCE = "Balance teams",
    }
    /// The form for a new room.
    ROOM = "room" {
        /// A row.
        MODE = "Mode",
        /// A row.
        MAPS = "Next match",
        /// Every match is on one map.
        SAME_MAP = "On the same map",
        /// Each match is on the next map.
        IN_TURN = "On the next map",
        /// A level of bots.
        EASY = "easy",
        /// A level of bots.
        NORMAL = "normal",
        /// A level of bots.
        HARD = "hard",
    }
}

/// The name of `mode`.
pub(crate) const fn of_mode(mode: Mode) -> Word {
    match mode {
        Mode::FreeForAll => FREE_FOR_ALL,
        Mode::Teams => TEAMS,
        Mode::Lantern => CAPTURE,
    }
}

/// How `mode` is won.
pub(crate) const fn goal_of(mode: Mode) -> Word {
    match mode {
        Mode::FreeForAll => FREE_FOR_ALL_GOAL,
        Mode::Teams => TEAMS_GOAL,
        Mode::Lantern => CAPTURE_GOAL,
    }
}
