//! What servers and connections say.
//!
//! These reach a player's game as English text, from any release, and are
//! [recognised](nightjar_core::Words::translate) by their defaults. So each default must be spelt as
//! its sender spells it. Those that only a faulty program causes are left out.

nightjar_core::words! {
    /// What a server or a connection says.
    MESSAGES = "online_messages" {
        WRONG_PASSWORD = "Wrong password.",
        TOO_MANY_PASSWORDS = "Too many wrong passwords. Wait a few seconds.",
        ONLY_HOST_OPENS = "Only the host can open a room here just now.",
        ROOM_IS_FULL = "Room {number} is full.",
        ROOM_HAS_CLOSED = "Room {number} has closed.",
        ROOM_HAS_BEGUN = "Room {number} takes no more players.",
        NO_FREE_ROOM = "The server is full: all {rooms} rooms are in use.",
        SERVER_IS_FULL = "The server is full. Try again later.",
        OTHER_GAME = "This server does not host the game \"{game}\".",
        CANNOT_CONNECT = "Could not connect to {address}: {cause}",
        CANNOT_HOST = "The server {cause}. Start this program with --listen to pick another port.",
        NO_NETWORK = "This machine has no network interface.",
        CONNECTION_LOST = "The connection was lost.",
        CONNECTION_LOST_BECAUSE = "The connection was lost: {cause}",
        CONNECTION_TOO_SLOW = "Your connection could not keep up.",
        SERVER_CLOSED = "The server closed the connection.",
        HOST_STOPPED = "The host has stopped the server.",
        SERVER_IS_SILENT = "The server has not answered for {seconds} seconds.",
        SERVER_STOOD_STILL = "The server stood still for {seconds} seconds. Join again.",
        GAME_IS_SILENT = "Your game stopped answering.",
        IDLE_TOO_LONG = "You held a seat for too long without playing.",
        REMOVED = "The host has removed you from room {number}.",
        SEAT_IS_GONE = "Your seat is no longer kept for you.",
        WRONG_KEY = "The server at {address} does not have the invite's key. Ask its host for a new invite.",
        INVITE_IS_CUT = "This invite is not whole: its # should be followed by 32 letters and digits. Copy it again.",
        BROWSER_CANNOT_CHECK = "A browser cannot check an invite's key. Ask the host to press Let phones join, and open that page.",
        SERVER_IS_DRAINING = "The server is about to stop, and starts no more matches.",
        SERVER_IS_REPLACED = "That room's server is being replaced. Open a new room to play on.",
        PARTNER_IS_GONE = "{name} is gone. You play on alone.",
        GAMES_CAME_APART = "The two games came apart at tick {tick}. Do both run the same release?",
        PREDICTION_IS_OFF = "Prediction is off.",
        /// Who is being waited for.
        THE_SERVER = "the server",
    }
}
