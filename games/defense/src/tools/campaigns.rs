//! The Campaigns panel: each campaign's maps as cards, in the order in which they are played.

use egui::{Button, Popup, ScrollArea, Ui, UiBuilder, vec2};

use nightjar_core::{field, names};
use nightjar_editor::{Documents, MapAction, MapChange, ValuePath, widgets};

use super::{
    Cx, charts,
    files::{FileMenu, Subject},
    map_card,
    standings::Standings,
};
use crate::{CampaignFile, MapFile, balance::SEEDS};

const WORD: &str = "campaign";
const CARD_WIDTH: f32 = 118.0;
const BUTTONS_HEIGHT: f32 = 34.0;

#[derive(Default)]
pub(super) struct CampaignsPanel {
    /// The name of the one that was last picked.
    picked: Option<String>,
    menu: FileMenu,
    standings: Standings,
}

/// Keeps the campaigns in step with a change to the maps.
pub(super) fn apply_map_change(documents: &mut Documents, change: MapChange<'_>) {
    let (from, to) = match change {
        MapChange::Rename { from, to } => (from, Some(to)),
        MapChange::Delete { name } => (name, None),
        MapChange::Create { .. } | MapChange::Duplicate { .. } => return,
    };
    for name in documents.parsed().many::<CampaignFile>().keys() {
        documents.edit(name, "Change the campaign's maps", |campaign: &mut CampaignFile| {
            let follow = |map: String| match names::is_same_name(&map, from) {
                true => to.map(str::to_owned),
                false => Some(map),
            };
            campaign.maps = campaign.maps.drain(..).filter_map(follow).collect();
        });
    }
}

impl CampaignsPanel {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let [mut list, mut cards] = charts::columns(ui, [0.17, 0.83]);
        let all = cx.documents.parsed().many::<CampaignFile>();
        let has_open_map = |campaign: &CampaignFile| campaign.maps.iter().any(|map| map == cx.map);
        let current = (self.picked.as_ref().and_then(|name| all.get_key_value(name)))
            .or(all.iter().find(|(_, campaign)| has_open_map(campaign)))
            .or(all.first_key_value());
        list.horizontal(|ui| {
            self.file_menu(ui, cx, current.map(|(name, _)| name.as_str()));
            ui.weak("Campaigns");
        });
        ScrollArea::vertical().auto_shrink(false).show(&mut list, |ui| {
            for (name, campaign) in &all {
                let is_current = current.is_some_and(|(current, _)| current == name);
                let row = widgets::list_row(
                    ui,
                    is_current,
                    &campaign.title,
                    &campaign.maps.len().to_string(),
                );
                if row.on_hover_text("Show its maps here, and its title in the inspector").clicked()
                {
                    self.picked = Some(name.clone());
                    cx.selection.show(ValuePath::of::<CampaignFile>(name, field!["title"]));
                }
            }
        });
        match current {
            Some((name, campaign)) => maps(&mut cards, cx, name, campaign, &mut self.standings),
            None => {
                widgets::note(
                    &mut cards,
                    "A campaign is a row of maps. Winning one opens the next, and earns stars.",
                );
                if widgets::primary_button(&mut cards, true, "Make a campaign").clicked() {
                    self.menu.ask::<CampaignFile>(cx.documents, MapAction::New, WORD, "");
                }
            }
        }
    }

    fn file_menu(&mut self, ui: &mut Ui, cx: &mut Cx, current: Option<&str>) {
        let subject = Subject { word: WORD, current, is_needed: None };
        let Some(decision) = self.menu.show::<CampaignFile>(ui, cx.documents, subject) else {
            return;
        };
        // A new one starts with the open map, unless another campaign has that.
        let maps = free_maps(cx.documents)
            .into_iter()
            .map(|(name, _)| name)
            .filter(|it| it == cx.map)
            .collect();
        decision.carry_out::<CampaignFile>(cx.documents, WORD, |documents, change| match change {
            MapChange::Create { name } => {
                documents.put(
                    name,
                    "New campaign",
                    CampaignFile { title: MapChange::title(name), maps },
                );
            }
            _ => change.retitle(documents, |campaign: &mut CampaignFile| &mut campaign.title),
        });
        self.picked = decision.new_name().map(str::to_owned);
    }
}

/// The name and title of each map that is in no campaign.
fn free_maps(documents: &Documents) -> Vec<(String, String)> {
    let campaigns = documents.parsed().many::<CampaignFile>();
    let is_taken = |map: &str| {
        campaigns.values().flat_map(|it| &it.maps).any(|it| names::is_same_name(it, map))
    };
    let maps = documents.parsed().many::<MapFile>().into_iter();
    maps.filter(|(name, _)| !is_taken(name)).map(|(name, map)| (name, map.title.clone())).collect()
}

fn maps(ui: &mut Ui, cx: &mut Cx, name: &str, campaign: &CampaignFile, standings: &mut Standings) {
    ui.horizontal(|ui| {
        ui.strong(widgets::shortened(&campaign.title, 40));
        let free = free_maps(cx.documents);
        let add = ui.add_enabled(!free.is_empty(), Button::new("Add a map").small());
        let add =
            add.on_disabled_hover_text("Every map is in a campaign. The File menu makes more");
        Popup::menu(&add).show(|ui| {
            for (map, title) in free {
                if ui.button(title).clicked() {
                    cx.documents.edit(
                        name,
                        "Add a map to the campaign",
                        |it: &mut CampaignFile| it.maps.push(map),
                    );
                }
            }
        });
        ui.weak(format!("The good bot on {SEEDS} seeds. It loses without a ringed tower."));
        standings.update(ui, cx.documents);
    });
    let height = (ui.available_height() - BUTTONS_HEIGHT).clamp(70.0, 170.0);
    ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
            for (index, map) in campaign.maps.iter().enumerate() {
                let (_, room) = ui.allocate_space(vec2(CARD_WIDTH, height + 24.0));
                let ui = &mut ui.new_child(
                    UiBuilder::new()
                        .id_salt(index)
                        .max_rect(room)
                        .layout(egui::Layout::top_down(egui::Align::Min)),
                );
                map_card::show(ui, cx, vec2(CARD_WIDTH, height), (index, map), standings);
                ui.horizontal(|ui| buttons(ui, cx.documents, name, campaign, index));
            }
        });
    });
}

fn buttons(
    ui: &mut Ui,
    documents: &mut Documents,
    name: &str,
    campaign: &CampaignFile,
    index: usize,
) {
    let map = &campaign.maps[index];
    let later = Some(index + 1).filter(|&next| next < campaign.maps.len());
    for (icon, way, place) in [("⏴", "earlier", index.checked_sub(1)), ("⏵", "later", later)] {
        let step = format!("Play {map} {way}");
        let button = ui.add_enabled_ui(place.is_some(), |ui| widgets::icon_button(ui, icon, &step));
        if let Some(place) = place.filter(|_| button.inner.clicked()) {
            documents.rearrange(name, &step, |it: &mut CampaignFile| it.maps.swap(index, place));
        }
    }
    let step = format!("Take {map} out of the campaign");
    ui.add_space((ui.available_width() - 20.0).max(0.0));
    if widgets::icon_button(ui, "✖", &step).clicked() {
        documents.edit(name, &step, |it: &mut CampaignFile| drop(it.maps.remove(index)));
    }
}
