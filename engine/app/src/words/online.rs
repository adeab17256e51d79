//! The words of the way into an online game.

nightjar_core::words! {
    /// Hosting, joining, and waiting for the others.
    ONLINE = "online" {
        HOST_HEADING = "Host a game",
        JOIN_HEADING = "Join a game",
        CONNECTING = "Connecting",
        NOT_CONNECTED = "Not connected",
        ROOM_HEADING = "Room {number}",
        YOUR_NAME = "Your name",
        /// Stands in that field while it is empty.
        NAME_HINT = "Player",
        ADDRESS = "Server's address",
        /// Stands in that field while it is empty.
        ADDRESS_HINT = "an invite, or 192.168.1.20:{port}",
        CONNECT = "Connect",
        /// Above the games that have been found.
        NEARBY = "On this network",
        NONE_NEARBY = "Looking for games on this network…",
        NEARBY_HOST = "{name}'s game",
        /// One that no player hosts.
        NEARBY_SERVER = "A server",
        CANCEL = "Cancel",
        TRY_AGAIN = "Try again",
        ANOTHER_ADDRESS = "Another address",
        START_HOSTING = "Start hosting",
        STOP_HOSTING = "Stop hosting",
        OPEN_LOBBY = "Open the lobby",
        WILL_OPEN_TO_MACHINE = "Hosting opens a port to this machine alone.",
        WILL_OPEN_TO_NETWORK = "Hosting opens a port to your local network: anyone on it can connect.",
        IS_OPEN_TO_MACHINE = "You have opened a port to this machine alone.",
        IS_OPEN_TO_NETWORK = "You have opened a port to your local network: anyone on it can connect.",
        /// Copies the host's invite.
        COPY = "Copy",
        LET_PHONES_JOIN = "Let phones join",
        LET_PHONES_JOIN_HELP = "Serves the game as a web page, with all its saved maps, to anyone who can connect.",
        MAKING_PAGE = "Making the page. Building its player takes minutes, once.",
        PAGE_IS_SERVED = "In a browser, with nothing to install:",
        NO_PAGE = "There is no page: {cause}",
        FETCHING = "Fetching the map and the rules",
        YOU = "You",
        READY = "Ready",
        NOT_READY = "Not ready",
        /// The button that says so.
        I_AM_READY = "I'm ready",
        /// The button that takes it back.
        WAIT_A_MOMENT = "Wait a moment",
        WAITING_FOR_SECOND = "Waiting for a second player",
        STARTS_WHEN_READY = "The game starts when both are ready.",
        IN_THE_GAME = "You are in the game.",
        /// Over a game that stands still.
        WAITING_FOR = "Waiting for {name}…",
        /// For screen readers.
        ROUND_TRIP = "{time} ms to the other end and back",
        /// On the menu that Esc opens.
        GAME_GOES_ON = "The game goes on while this is open.",
        /// The help of Save replay there.
        NO_REPLAY_YET = "There will be one when the match has ended",
        LEAVE_ROOM = "Leave the room",
        REJOINING = "Connection lost. Getting your seat back… {seconds} s",
        IS_RECONNECTING = "{name} is reconnecting…",
        LAST_MATCH = "The server is being replaced. This room closes after this match.",
        /// The host's button beside each other player.
        REMOVE = "Remove",
        /// For screen readers.
        REMOVE_NAMED = "Remove {name}",
        /// The button that confirms it.
        CONFIRM_REMOVE = "Yes, remove",
        /// Beside the player who may remove the others.
        IS_HOST = "host",
        /// Beside one whose seat is being kept.
        IS_AWAY = "reconnecting",
        QUIC = "QUIC",
        WEBSOCKET = "WebSocket",
        LINK_VERIFIED = "Connected by {link}. The server is verified.",
        LINK_UNVERIFIED = "Connected by {link}. The server is unverified.",
        UNVERIFIED_HELP = "Nothing proves that this is the server you meant. Its host's invite would.",
        /// In the corner of a match.
        UNVERIFIED = "unverified",
    }

    /// The list of rooms, and the form for a new one.
    LOBBY = "lobby" {
        LOBBY_HEADING = "Lobby",
        NO_ROOMS = "There are no rooms yet.",
        ROOM = "Room {number}: {map}",
        LOCKED_ROOM = "Room {number}: {map} (locked)",
        PLACES_TAKEN = "{players} of {places}",
        /// Among a room's players.
        ROOM_BOTS = "{skill} bots",
        JOIN_ROOM = "Join",
        FULL = "Full",
        CLOSED = "Closed",
        ITS_PASSWORD = "Its password",
        HOST_OPENS_ROOMS = "The host opens the rooms here.",
        NEW_ROOM = "A new room",
        MAP = "Map",
        PLACES = "Places",
        /// For screen readers.
        PLACES_COUNT = ["{count} place", "{count} places"],
        BOTS = "Bots",
        NO_BOTS = "none",
        PASSWORD = "Password",
        /// Stands in that field while it is empty.
        NO_PASSWORD = "none",
        /// The same, on a server where opening a room takes a password.
        HOSTS_PASSWORD = "the host's",
        CREATE_ROOM = "Create a room",
    }
}
