//! The panels round the viewport.

use egui::{Button, Frame, Margin, ScrollArea, Sides, Ui, vec2};
use nightjar_app::View;
use nightjar_core::GameData;

use super::{
    GameWorkspace, Shell, WorkspaceState,
    dock::{self, Edge},
    online, problems,
};
use crate::{DataOf, Panel, RulesOf, Tool, Tools, action::Action, fit, tools::map_files, widgets};

pub(crate) const PROBLEMS: Panel =
    Panel { name: "Problems", help: "Errors and warnings. Click one to go to it" };
const STATE: Panel = Panel { name: "State", help: "The game's own fields at the playhead" };
const PLAYTESTS: Panel =
    Panel { name: "Playtests", help: "How players' runs end under the current values" };
pub(super) const TIMELINE: Panel =
    Panel { name: "Timeline", help: "Rewind, take over, or loop a moment" };

impl<T: Tools> GameWorkspace<T> {
    pub(super) fn bottom_panel(&mut self, ui: &mut Ui, shell: &mut Shell<'_>) {
        let online = T::View::MULTIPLAYER.map(|_| online::TAB);
        let balance =
            Some(Panel::BALANCE).filter(|tab| T::PANELS.iter().all(|own| own.name != tab.name));
        let tabs: Vec<Panel> = [PROBLEMS, TIMELINE]
            .iter()
            .chain(T::PANELS)
            .copied()
            .chain(balance)
            .chain([fit::TAB])
            .chain(online)
            .chain([PLAYTESTS, STATE])
            .collect();
        let layout = &shell.preferences.layout;
        // Another game's own tab leaves the panel open.
        let open = tabs.iter().find(|tab| tab.name == layout.tab).copied();
        let open = open.or((!layout.tab.is_empty()).then_some(TIMELINE));
        let Some(tab) = open else {
            let margin = Margin { left: 10, right: 10, top: 2, bottom: 2 };
            let frame = Frame::new().fill(ui.visuals().panel_fill).inner_margin(margin);
            egui::Panel::bottom("tabs")
                .frame(frame)
                .show(ui, |ui| self.tab_row(ui, shell, &tabs, None));
            return;
        };
        // A game's tables and plots need more room than a bar or a list does.
        let is_games = ![PROBLEMS, TIMELINE].contains(&tab);
        let name = if is_games { "game's tab" } else { "bottom" };
        let least_px =
            if tab == TIMELINE { self.timeline.least_height().round().into() } else { 0.0 };
        let shown_px = shell.preferences.layout.bottom_mut(is_games).max(least_px);
        let mut height_px = shown_px;
        dock::show(ui, Edge::Bottom, name, &mut height_px, |ui| {
            self.tab_row(ui, shell, &tabs, open);
            ui.push_id(tab.name, |ui| self.tab_contents(ui, shell, tab));
        });
        if height_px != shown_px {
            *shell.preferences.layout.bottom_mut(is_games) = height_px;
        }
    }

    fn tab_row(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, tabs: &[Panel], open: Option<Panel>) {
        let problems = self.state.validation.problems();
        let tab_buttons = |ui: &mut Ui| {
            for &tab in tabs {
                let badge = problems.first().filter(|_| tab == PROBLEMS);
                let button = widgets::tab(ui, open == Some(tab), tab.name);
                if button
                    .on_hover_text(format!("{}. A second click folds the panel away", tab.help))
                    .clicked()
                {
                    shell.preferences.layout.tab =
                        if open == Some(tab) { "" } else { tab.name }.to_owned();
                }
                if let Some(worst) = badge {
                    let color = widgets::severity(ui, worst.severity).1;
                    widgets::badge(ui, problems.len(), color)
                        .on_hover_text(problems::summary(problems).unwrap_or_default());
                }
            }
        };
        Sides::new().height(26.0).shrink_right().show(ui, tab_buttons, |ui| shell.status.show(ui));
    }

    fn tab_contents(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, tab: Panel) {
        if tab == TIMELINE && self.state.play.is_online() {
            widgets::note(ui, "An online game cannot be rewound.");
        } else if tab == TIMELINE {
            self.timeline_tab(ui);
        } else if tab == STATE {
            self.state_tab(ui);
        } else if tab == PLAYTESTS {
            self.playtests_tab(ui, shell);
        } else if tab == fit::TAB {
            self.fit_tab(ui);
        } else if tab == online::TAB {
            let (listen, program, project) = (shell.listen, shell.program, shell.project);
            let launch = || {
                let mut launch = nightjar_app::Launch::default();
                launch.listen = listen;
                launch.site_maker = crate::export::site_maker(program, project);
                launch
            };
            self.online.show(ui, launch, &mut self.state.context(ui, shell));
        } else if T::PANELS.contains(&tab) {
            self.tools.panel(ui, tab, &mut self.state.context(ui, shell));
        } else if tab == Panel::BALANCE {
            let WorkspaceState { documents, map, requests, .. } = &mut self.state;
            if let Some(clicked) = self.balance.show::<RulesOf<T>>(ui, documents, map) {
                requests.map = Some(clicked);
            }
        } else if let Some(value) = problems::show(ui, self.state.validation.problems())
            && value.file.starts_with("assets/")
        {
            if let Some(map) =
                map_files::owner::<T>(&self.state.documents, &self.state.map, &value.file)
            {
                self.open_map(map.to_owned());
            }
            self.state.selection.reveal(value);
            ui.request_repaint();
        }
    }

    pub(super) fn sidebar(&mut self, ui: &mut Ui, shell: &mut Shell<'_>) {
        let mut width_px = shell.preferences.layout.left_px;
        dock::show(ui, Edge::Left, "sidebar", &mut width_px, |ui| {
            // The bar gets a lane of its own, or it takes the clicks of the buttons under it.
            widgets::reserve_scroll_bar(ui);
            ScrollArea::vertical().id_salt(DataOf::<T>::NAME).auto_shrink(false).show(ui, |ui| {
                self.palette(ui, shell);
                let mut cx = self.state.context(ui, shell);
                ui.push_id("tools", |ui| self.tools.sidebar(ui, &mut cx));
            });
        });
        shell.preferences.layout.left_px = width_px;
    }

    fn palette(&mut self, ui: &mut Ui, shell: &mut Shell<'_>) {
        widgets::section(ui, "Tools");
        let tools: Vec<Tool> = Self::PALETTE.iter().copied().chain([Tool::PLAY]).collect();
        let size = vec2((ui.available_width() - 4.0) / 2.0, 26.0);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            for pair in tools.chunks(2) {
                ui.horizontal(|ui| pair.iter().for_each(|tool| self.tool_button(ui, *tool, size)));
            }
        });
        if !T::TOOLS.is_empty() {
            let mut snaps = !shell.preferences.free_drags;
            let tip = "Whether dragged things land on the grid. Holding Ctrl does the opposite";
            ui.checkbox(&mut snaps, "Snap to grid").on_hover_text(tip);
            shell.preferences.free_drags = !snaps;
        }
    }

    fn tool_button(&mut self, ui: &mut Ui, tool: Tool, size: egui::Vec2) {
        let label = (tool.icon, egui::AtomExt::atom_shrink(tool.name, true), egui::Atom::grow());
        let button = Button::new(label).selected(self.state.tool == tool).truncate().min_size(size);
        let enabled = tool != Tool::PLAY || self.can(Action::SwitchTool);
        let button = ui.allocate_ui(size, |ui| ui.add_enabled(enabled, button)).inner;
        let tip = format!("{} ({})\n{}", tool.name, tool.key.name(), tool.help);
        if button.accessible_name(format!("{} tool", tool.name)).on_hover_text(tip).clicked() {
            if tool == Tool::PLAY { self.take_up_play() } else { self.pick_tool(tool) }
        }
    }
}
