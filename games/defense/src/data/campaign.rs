//! A campaign file: maps that are played in order.

use nightjar_core::DataFile;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Maps that are played in order. Winning one opens the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CampaignFile {
    /// What players see above its maps in the menu.
    #[schemars(length(min = 1, max = 60))]
    pub title: String,
    /// The files in defense/maps, without ".toml", in order.
    #[schemars(length(max = 200), extend("names" = "maps"))]
    pub maps: Vec<String>,
}

impl DataFile for CampaignFile {
    const PATH: &'static str = "assets/defense/campaigns/*.toml";
}
