//! Every word of the HUD.

use nightjar_core::{WordGroup, Words};

use crate::Refusal;

pub(super) const ALL: &[WordGroup] =
    &[BOARD, STATUS, SHOP, TOWERS, ENEMIES, TOWER_CARD, LOG, REFUSALS, ENDING];

nightjar_core::words! {
    /// What is written on the board.
    BOARD = "board" {
        /// By each road's start. Each word takes a line.
        ENTRANCE = "INTERNET",
        /// By each road's end. Each word takes a line.
        GOAL = "CONTROL PLANE",
        /// Over a paused game.
        PAUSED_BANNER = "PAUSED",
        /// By the pointer of a second player who has no name.
        PARTNER = "Partner",
    }
    /// The top bar.
    STATUS = "status" {
        /// Over the health that is left.
        HP = "NODE HP",
        /// Over the money.
        CREDITS = "CREDITS",
        /// Over the wave's number.
        WAVE = "WAVE",
        /// After that number, beyond the wave that wins.
        ENDLESS = "endless",
        /// Over the best score.
        BEST = "BEST",
        /// Over what the next wave brings.
        NEXT_WAVE = "NEXT: WAVE {wave}",
        /// The same on a phone.
        NEXT = "NEXT",
        /// The button that pauses.
        PAUSE = "Pause",
        /// The same while the game is paused.
        PAUSED = "Paused",
        /// A button that sets the speed.
        SPEED = "x{speed}",
        /// The button that opens the menu.
        MENU = "Menu",
    }
    /// The bottom bar.
    SHOP = "shop" {
        /// The button that starts a wave.
        START_WAVE = "Start wave {wave}",
        /// The same button during a wave.
        ENEMIES_LEFT = "Threats left: {count}",
        /// Under that on a phone.
        TAP_TO_PAUSE = "PAUSE",
        /// The same button while the game is paused.
        RESUME = "Resume",
        /// Shown as a tower's card is pointed at.
        TOWER_FIGURES = "{tower}: {damage} damage every {cooldown} s, within {range} cells",
        /// The same for an aura.
        AURA_FIGURES = "{tower}: {percent}% more damage for the towers within {range} cells",
    }
    /// What a tower does. Its card in the shop has room for about 18 letters of the first that applies.
    TOWERS = "towers" {
        /// It has poison.
        POISONS = "Poisons",
        /// It has a chain.
        CHAINS = "Jumps to others",
        /// It has a stun.
        STUNS = "Stuns",
        /// It hits only what flies.
        AIR_ONLY = "Air only",
        /// It hits one enemy, and aims at the first.
        HITS_FIRST = "Hits the leader",
        /// It aims at the last.
        HITS_LAST = "Hits the last",
        /// It aims at the strongest.
        HITS_STRONGEST = "Hits the strongest",
        /// It aims at the nearest.
        HITS_NEAREST = "Hits the nearest",
        /// Its pulse slows.
        SLOWS_ALL = "Slows all in range",
        /// Its pulse does not.
        HITS_ALL = "Hits all in range",
        /// It fires shells.
        BLASTS = "Blasts an area",
        /// It has an aura.
        BOOSTS = "Boosts towers",
        /// It hits only what walks.
        GROUND_ONLY = "Ground only",
    }
    /// What an enemy is like.
    ENEMIES = "enemies" {
        /// Shown as one of the next wave is pointed at or tapped.
        ENEMY_FIGURES = "{enemy}: {hp} HP, {speed} cells/s, pays {reward}",
        /// It has armour.
        ARMORED = "Armour takes {armor} off each hit",
        /// It flies.
        FLIES = "Flies straight to the goal",
        /// It splits.
        SPLITS = "Splits into {count} × {enemy}",
    }
    /// The card of a tower that has been built.
    TOWER_CARD = "tower_card" {
        /// Its level, and its highest.
        LEVEL = "LV {level}/{highest}",
        /// The HP that a hit takes.
        DAMAGE = "Damage",
        /// How far it reaches, in cells.
        RANGE = "Range",
        /// The seconds between its attacks.
        COOLDOWN = "Cooldown",
        /// The HP that its poison takes in a second.
        POISON = "Poison/s",
        /// How often its hit jumps on.
        JUMPS = "Jumps",
        /// The seconds that it stuns for.
        STUN = "Stun",
        /// What its aura adds to others.
        BOOST = "Boost",
        /// What another's aura adds to it.
        BOOSTED = "Boosted",
        /// The button that changes its aim, while that is the enemy with least distance left.
        AIM_FIRST = "Aim: first",
        /// The enemy with most distance left.
        AIM_LAST = "Aim: last",
        /// The enemy with most HP.
        AIM_STRONGEST = "Aim: strongest",
        /// The enemy closest to it.
        AIM_NEAREST = "Aim: nearest",
        /// The button that buys its next level.
        UPGRADE = "Upgrade {credits}",
        /// The same at its highest level.
        NO_UPGRADE = "No upgrade",
        /// The button that sells it.
        SELL = "Sell {credits}",
        /// In place of its figures, when an edit has taken away its cell or its kind.
        ASLEEP_NOTE = "Asleep: its cell or its kind is gone. It wakes when they return, and until then sells at full price.",
    }
    /// The line of news over the shop.
    LOG = "log" {
        /// As a game begins.
        OPENING = "Cluster online. Pick a tower, click a free cell, then start the wave.",
        /// The same on a phone.
        OPENING_TOUCH = "Pick a tower, then tap a free cell.",
        /// The same with a gamepad.
        OPENING_GAMEPAD = "{next} picks a tower, and {confirm} builds it.",
        /// A tower has been picked in the shop.
        PICKED = "{tower}: {about}",
        /// The same with a gamepad.
        PICKED_GAMEPAD = "{tower}: {about}. {confirm} builds it.",
        /// A tower has been built.
        BUILT = "{tower} deployed at {cell}",
        /// A tower has been upgraded.
        UPGRADED = "{tower} upgraded to level {level}",
        /// A tower has been sold.
        SOLD = "Tower at {cell} sold for {credits}",
        /// A wave has started.
        WAVE_STARTED = "Wave {wave} inbound",
        /// A wave is running, and there is no other news.
        WAVE_RUNNING = "Threats on the road",
        /// A wave has been cleared.
        WAVE_CLEARED = "Wave {wave} cleared: {credits} credits of bonus",
        /// The next wave brings an enemy with armour, flight or splitting that the last did not.
        COMING = "Next: {enemy}. {about}",
        /// An enemy has got through.
        LEAKED = "Breach: the control plane lost {damage} HP",
        /// The game has been lost.
        FELL = "The control plane fell on wave {wave}",
        /// The same with no other news.
        FALLEN = "The control plane is down",
    }
    /// Why something could not be done.
    REFUSALS = "refusals" {
        /// A cell was clicked with no tower picked.
        NOTHING_PICKED = "Pick a tower below, then a cell",
        /// Upgrade, sell or aim was pressed with no tower selected.
        NOTHING_SELECTED = "Click a tower first",
        /// The same while the keys or a gamepad move the cursor.
        NOTHING_AT_CURSOR = "Put the cursor on a tower first",
        /// Aim was pressed on a pulse or an aura.
        HAS_NO_AIM = "That tower does not aim",
        /// Building outside the board.
        OFF_BOARD = "That cell is off the board",
        /// Building on a road.
        ON_ROAD = "Towers cannot stand on the road",
        /// Building on a blocked cell.
        BLOCKED = "That cell is blocked",
        /// Building on another tower.
        OCCUPIED = "That cell already has a tower",
        /// Building a kind that an edit has removed.
        UNKNOWN_KIND = "There is no such kind of tower",
        /// Building a kind that the map does not offer.
        NOT_ALLOWED = "This map does not allow that kind of tower",
        /// Buying what costs too much.
        SHORT_BY = "Not enough credits: {credits} more needed",
        /// Changing a tower that has just been sold.
        NO_TOWER = "There is no tower on that cell",
        /// Upgrading past the last level.
        TOP_LEVEL = "That tower is at its highest level",
        /// Changing a tower whose cell or kind an edit has taken away.
        ASLEEP = "That tower is asleep: its cell or its kind is gone",
        /// Starting a wave during another.
        ALREADY_RUNNING = "A wave is already running",
        /// Anything after a loss.
        GAME_OVER = "The game is lost",
    }
    /// The win and loss screens.
    ENDING = "ending" {
        /// The headline of a win.
        WON = "CLUSTER SECURED",
        /// Under it.
        WON_LINE = "Wave {wave} is cleared. Endless waves follow.",
        /// What a screen reader says of the stars.
        STARS = ["{count} star of 3", "{count} stars of 3"],
        /// Under fewer than three stars.
        NEXT_STAR = "Win with {hp} HP for another star",
        /// In place of that, after an edit.
        NOT_KEPT = "This win is not kept: the game's data changed during play",
        /// The headline of a loss.
        LOST = "CLUSTER DOWN",
        /// Under it.
        LOST_LINE = "The control plane fell on wave {wave}.",
        /// Over the enemies that did the most damage.
        LEAKS = "WHAT GOT THROUGH",
        /// One kind of them.
        LEAK = "{count} × {enemy}",
        /// What that kind cost.
        LEAK_DAMAGE = "-{damage} HP",
        /// Over the number of waves that were cleared.
        CLEARED = "CLEARED",
        /// Over the number of towers.
        TOWER_COUNT = "TOWERS",
        /// The button that starts the campaign's next map.
        NEXT_MAP = "Next map",
        /// The button that goes on into the endless waves.
        PLAY_ON = "Keep defending",
        /// The button that starts this map again.
        TRY_AGAIN = "Try again",
        /// The button that leaves.
        MAIN_MENU = "Main menu",
        /// One of those, with the gamepad's button for it.
        WITH_BUTTON = "{action}: {button}",
    }
}

/// What a player is told of `why`.
pub(super) fn refusal(words: &Words, why: Refusal) -> String {
    let word = match why {
        Refusal::ShortBy(credits) => return words.fill(SHORT_BY, &[("credits", &credits)]),
        Refusal::OffBoard => OFF_BOARD,
        Refusal::OnRoad => ON_ROAD,
        Refusal::Blocked => BLOCKED,
        Refusal::Occupied => OCCUPIED,
        Refusal::UnknownKind => UNKNOWN_KIND,
        Refusal::NotAllowed => NOT_ALLOWED,
        Refusal::NoTower => NO_TOWER,
        Refusal::TopLevel => TOP_LEVEL,
        Refusal::Asleep => ASLEEP,
        Refusal::WaveRunning => ALREADY_RUNNING,
        Refusal::Fallen => GAME_OVER,
    };
    words.get(word).to_owned()
}
