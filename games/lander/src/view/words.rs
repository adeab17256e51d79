//! Every word that the view shows, in English. `words.toml` changes them.

use nightjar_core::WordGroup;

pub(super) const GROUPS: &[WordGroup] =
    &[LOGO_WORDS, HUD_WORDS, READY_WORDS, CRASH_WORDS, DOCKING_WORDS, ENDING_WORDS];

nightjar_core::words! {
    /// The logo that opens the game.
    LOGO_WORDS = "logo" {
        /// The word that comes down.
        FLYING_WORD = "HEAD",
        /// The word that it lands on.
        STANDING_WORD = "LANDER",
        /// The line under them.
        MOTTO = "Some assembly required",
    }

    /// The instruments.
    HUD_WORDS = "hud" {
        /// Over the stage's number.
        STAGE = "STAGE",
        /// The stage's number.
        STAGE_OF = "{stage} / {stages}",
        /// Over the score.
        SCORE = "SCORE",
        /// Over the best docking, in practice.
        BEST = "BEST",
        /// Over the lives.
        LIVES = "LIVES",
        /// Over the fuel.
        FUEL = "FUEL",
        /// The button that pauses.
        MENU = "Menu",
        /// The lamp for sideways speed.
        DRIFT = "Drift",
        /// The lamp for speed up or down.
        FALL = "Fall",
        /// The lamp for spin.
        SPIN = "Spin",
        /// The lamp for lean.
        TILT = "Tilt",
        /// While the tank is empty.
        OUT_OF_FUEL = "Out of fuel",
        /// Where a can was picked up.
        REFUELLED = "+{fuel}",
        /// Over the ghost of the player's best.
        GHOST = "Best {score}",
    }

    /// Before a try.
    READY_WORDS = "ready" {
        /// Over the stage's title.
        STAGE_NUMBER = "STAGE {stage}",
        /// The same, in practice.
        PRACTICE_NUMBER = "PRACTICE: STAGE {stage}",
        /// The keys, until the first docking.
        KEYS = "{thrust} thrusts. {left} and {right} spin.",
        /// The same on a touch screen.
        THUMBS = "One thumb thrusts, and the other spins.",
        /// Under that, on a stage with no hint.
        GOAL = "Touch the body with four green lamps.",
        /// While the try waits.
        START = "Thrust or spin to start",
        /// In practice.
        RETRY = "{button} starts again at any time.",
        /// The button to practise the next stage.
        NEXT_STAGE = "Next stage",
        /// The same, with its key.
        NEXT_STAGE_WITH = "Next stage: {button}",
    }

    /// After a crash.
    CRASH_WORDS = "crash" {
        /// What was hit.
        HIT_DECOY = "You hit a decoy",
        /// What was hit.
        HIT_RIVAL = "You hit {rival}",
        /// What was hit.
        HIT_GROUND = "You hit the ground",
        /// What was hit.
        HIT_CEILING = "You hit the ceiling",
        /// What was hit.
        HIT_ROCK = "You hit a rock",
        /// The body was hit with this lamp red.
        DRIFTING = "Too much drift: drift {reading}, limit {limit}",
        /// The body was hit with this lamp red.
        FALLING = "Too fast: fall {reading}, limit {limit}",
        /// The body was hit with this lamp red.
        RISING = "Rising too fast: fall {reading}, limit {limit}",
        /// The body was hit with this lamp red.
        SPINNING = "Too much spin: spin {reading}, limit {limit}",
        /// The body was hit with this lamp red.
        TILTED = "Too crooked: tilt {reading}, limit {limit}",
        /// A headline for hitting the body.
        BODY_1 = "Whiplash!",
        /// A headline for hitting the body.
        BODY_2 = "Neck and wreck!",
        /// A headline for hitting the body.
        BODY_3 = "That's a headache.",
        /// A headline for hitting a decoy.
        DECOY_1 = "That was a cactus.",
        /// A headline for hitting a decoy.
        DECOY_2 = "Wrong body!",
        /// A headline for hitting a decoy.
        DECOY_3 = "A prickly mistake.",
        /// A headline for hitting a rival.
        RIVAL_1 = "Head-on!",
        /// A headline for hitting a rival.
        RIVAL_2 = "A meeting of minds.",
        /// A headline for hitting a rival.
        RIVAL_3 = "Tête-à-tête!",
        /// A headline for hitting the ground.
        GROUND_1 = "Faceplant!",
        /// A headline for hitting the ground.
        GROUND_2 = "Nobody there.",
        /// A headline for hitting the ground.
        GROUND_3 = "Down to earth.",
        /// A headline for hitting the ceiling.
        CEILING_1 = "Mind your head!",
        /// A headline for hitting the ceiling.
        CEILING_2 = "No headroom.",
        /// A headline for hitting the ceiling.
        CEILING_3 = "Raising the roof?",
        /// A headline for hitting a rock.
        ROCK_1 = "Blockhead!",
        /// A headline for hitting a rock.
        ROCK_2 = "Rock beats head.",
        /// A headline for hitting a rock.
        ROCK_3 = "Hard-headed!",
    }

    /// After a docking.
    DOCKING_WORDS = "docking" {
        /// The headline if it was centred and upright.
        PERFECT = "Level-headed!",
        /// The headline if it was only centred.
        CROOKED = "A jaunty angle!",
        /// The headline if it was only upright.
        OFF_CENTRE = "Head and shoulders!",
        /// The headline otherwise.
        NEITHER = "Close enough!",
        /// A part of the score.
        FUEL_LEFT = "Fuel left",
        /// A part of the score.
        CENTRED = "Centred",
        /// A part of the score.
        UPRIGHT = "Upright",
        /// Their sum.
        TOTAL = "Total",
        /// Under the first docking on a stage.
        FIRST_GHOST = "Race this flight in practice",
        /// Under a docking that beats the stage's best.
        AHEAD = "A new best, by {points}",
        /// Under one that does not.
        BEHIND = "Your best is {score}",
    }

    /// The end of a run.
    ENDING_WORDS = "ending" {
        /// The headline of a win.
        WON = "Head of the class!",
        /// Under it.
        ALL_HOME = "Every head is home.",
        /// The headline of a loss.
        LOST = "Out of heads",
        /// Under it.
        REACHED = "You reached stage {stage}.",
        /// Over the scores, if this run leads them.
        NEW_BEST = "A NEW BEST",
        /// Over the scores otherwise.
        BEST_FIVE = "BEST FIVE",
        /// A score's place.
        RANK = "{place}.",
        /// The button that restarts.
        PLAY_AGAIN = "Play again",
        /// The same, with a gamepad.
        PLAY_AGAIN_WITH = "Play again: {button}",
        /// The button that leaves.
        MAIN_MENU = "Main menu",
    }
}
