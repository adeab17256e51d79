//! The Towers panel: every kind side by side, with its damage a second and for each credit.

use egui::{
    Align2, Checkbox, ComboBox, FontId, Grid, RichText, ScrollArea, Sense, Ui, WidgetInfo, vec2,
};
use nightjar_app::theme;
use nightjar_core::field;
use nightjar_editor::{
    ValuePath,
    sheet::{self, Sheet},
    widgets,
};
use serde_json::{Map, json};

use super::Cx;
use crate::{Attack, EnemyKind, Hits, MapFile, OnHit, RulesFile, TowerKind, World};

const NO_ENEMY: &str = "An enemy with no armour";
const LEVEL_SIZE: egui::Vec2 = vec2(98.0, 17.0);

/// A tower at one level, against one enemy.
struct Level {
    /// What it has cost to build and upgrade.
    spent: u64,
    effect: Effect,
}

enum Effect {
    DamagePerS(f64),
    CannotHit,
    Aura(f64),
}

impl Level {
    fn all(kind: &TowerKind, enemy: Option<&EnemyKind>, world: &World) -> Vec<Self> {
        let next = |&(level, spent): &(u8, u64)| {
            Some((level + 1, spent.saturating_add(world.upgrade_cost(kind, level)?)))
        };
        let level = |(level, spent)| {
            let figures = world.figures(kind, level);
            let effect = match figures.aura_factor {
                Some(factor) => Effect::Aura(factor),
                None if enemy.is_some_and(|it| !kind.hits.covers(it.flying)) => Effect::CannotHit,
                None => Effect::DamagePerS(figures.damage_per_s(enemy)),
            };
            Self { spent, effect }
        };
        std::iter::successors(Some((1, kind.price)), next).map(level).collect()
    }

    fn damage_per_s(&self) -> f64 {
        match self.effect {
            Effect::DamagePerS(damage) => damage,
            Effect::CannotHit | Effect::Aura(_) => 0.0,
        }
    }

    fn per_credit(&self) -> f64 {
        self.damage_per_s() / self.spent as f64
    }
}

#[derive(Default)]
pub(super) struct TowersPanel {
    /// The name of the kind of enemy that the figures are against.
    enemy: Option<String>,
}

impl TowersPanel {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let Some(world) = cx.play.session().map(|session| session.world()) else {
            return widgets::note(ui, "The towers show once the rules and this map are valid.");
        };
        let rules = world.rules.clone();
        let enemy = self.enemy.as_deref().and_then(|name| rules.enemy(name));
        let levels: Vec<_> =
            rules.towers.iter().map(|kind| Level::all(kind, enemy, world)).collect();
        // The table to copy is of the file, which may be ahead of the game by an error.
        let is_current = cx.documents.get::<RulesFile>("").is_some_and(|file| file == rules);
        ui.horizontal(|ui| {
            ui.weak("Damage a second, and that for each credit spent, against");
            self.enemy_picker(ui, &rules, enemy);
            let list = ValuePath::of::<RulesFile>("", field!["towers"]);
            let with_figures =
                |list: Sheet| if is_current { list.beside(figures(&levels)) } else { list };
            sheet::list_menu(ui, &mut cx.editing(), list, with_figures);
        });
        nightjar_editor::balance::fade_if_stale(ui, is_current);
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = LEVEL_SIZE.y;
            ui.spacing_mut().button_padding.y = 0.0;
            let grid = Grid::new("towers").striped(true).min_col_width(0.0).spacing([11.0, 2.0]);
            grid.show(ui, |ui| rows(ui, cx, &rules, &levels));
        });
    }

    fn enemy_picker(&mut self, ui: &mut Ui, rules: &RulesFile, enemy: Option<&EnemyKind>) {
        let picker = ComboBox::from_id_salt("enemy").width(200.0).height(420.0);
        let shown =
            picker.selected_text(enemy.map_or(NO_ENEMY.into(), with_traits)).show_ui(ui, |ui| {
                let kinds =
                    rules.enemies.iter().map(|kind| (Some(kind.name.clone()), with_traits(kind)));
                for (name, label) in [(None, NO_ENEMY.to_owned())].into_iter().chain(kinds) {
                    if ui.selectable_value(&mut self.enemy, name, label).clicked() {
                        ui.close();
                    }
                }
            });
        shown.response.accessible_name("Enemy to compare against");
    }
}

/// Such as "Rootkit (armour 8)".
fn with_traits(kind: &EnemyKind) -> String {
    let armour = (kind.armor > 0.0).then(|| format!("armour {}", kind.armor));
    let traits: Vec<_> = armour.into_iter().chain(kind.flying.then(|| "flying".into())).collect();
    match traits.is_empty() {
        true => kind.title.clone(),
        false => format!("{} ({})", kind.title, traits.join(", ")),
    }
}

fn rows(ui: &mut Ui, cx: &mut Cx, rules: &RulesFile, levels: &[Vec<Level>]) {
    let most_levels = levels.iter().map(Vec::len).max().unwrap_or(0);
    let best = levels.iter().flatten().map(Level::per_credit).fold(f64::MIN_POSITIVE, f64::max);
    let headings = ["On this map", "Price", "Range"].map(str::to_owned).into_iter();
    for heading in headings
        .chain((1..=most_levels).map(|level| format!("Level {level}")))
        .chain(["Attack".into()])
    {
        ui.label(RichText::new(heading).size(12.0).weak());
    }
    ui.end_row();
    for (index, (kind, levels)) in rules.towers.iter().zip(levels).enumerate() {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            allowed_box(ui, cx, rules, kind);
            let (icon, _) = ui.allocate_exact_size(vec2(16.0, 14.0), Sense::hover());
            kind.shape.paint(ui.painter(), icon.center(), 5.5, theme::color(kind.color));
            let item = ValuePath::of::<RulesFile>("", field!["towers", index]);
            let title = ui.selectable_label(
                cx.selection.contains(&item),
                widgets::shortened(&kind.title, 26),
            );
            if title.on_hover_text("Edit it in the inspector").clicked() {
                cx.selection.set([item]);
            }
        });
        ui.label(kind.price.to_string());
        ui.label(kind.range_cells.to_string());
        for nth in 0..most_levels {
            match levels.get(nth) {
                Some(level) => level_cell(ui, kind, nth + 1, level, best),
                None => drop(ui.allocate_space(LEVEL_SIZE)),
            }
        }
        ui.label(RichText::new(attack_in_words(kind)).size(12.0).weak());
        ui.end_row();
    }
}

/// The box that says whether `kind` can be built on the open map.
fn allowed_box(ui: &mut Ui, cx: &mut Cx, rules: &RulesFile, kind: &TowerKind) {
    let Some(map) = cx.documents.get::<MapFile>(cx.map) else { return };
    let names = |is_in: &dyn Fn(&TowerKind) -> bool| -> Vec<String> {
        rules.towers.iter().filter(|it| is_in(it)).map(|it| it.name.clone()).collect()
    };
    let mut is_allowed = map.allows(kind);
    let toggled = names(&|other| map.allows(other) != (other.name == kind.name));
    let tick = ui.add_enabled(!toggled.is_empty(), Checkbox::without_text(&mut is_allowed));
    let tick = tick.accessible_name(format!("Allow {}", kind.name));
    let tick = tick.on_hover_text("Whether it can be built on this map");
    if tick.on_disabled_hover_text("A map needs at least one kind of tower").changed() {
        // A map with the usual towers names none, and so gets any that are added later.
        let towers =
            if toggled == names(&|other| !other.listed_only) { Vec::new() } else { toggled };
        let step = format!("{} {}", if is_allowed { "Allow" } else { "Forbid" }, kind.name);
        cx.documents.edit(cx.map, &step, |map: &mut MapFile| map.towers = towers);
    }
}

/// Damage a second and for each credit, over a bar of the latter as a share of the `best`.
fn level_cell(ui: &mut Ui, kind: &TowerKind, number: usize, level: &Level, best: f64) {
    let (rect, response) = ui.allocate_exact_size(LEVEL_SIZE, Sense::hover());
    let bar = rect.with_max_x(rect.left() + rect.width() * (level.per_credit() / best) as f32);
    ui.painter().rect_filled(rect.shrink2(vec2(0.0, 1.0)), 2, theme::NIGHT);
    ui.painter().rect_filled(
        bar.shrink2(vec2(0.0, 1.0)),
        2,
        theme::color(kind.color).gamma_multiply(0.22),
    );
    let write = |anchor: Align2, text: &str, color| {
        let at = anchor.pos_in_rect(&rect.shrink2(vec2(4.0, 0.0)));
        ui.painter().text(at, anchor, text, FontId::proportional(13.0), color);
    };
    let words = match level.effect {
        Effect::DamagePerS(damage) => {
            let (damage, per_credit) =
                (format!("{damage:.1}"), format!("{:.2}", level.per_credit()));
            write(Align2::LEFT_CENTER, &format!("{damage}/s"), ui.visuals().strong_text_color());
            write(Align2::RIGHT_CENTER, &per_credit, theme::TEXT);
            format!("{damage} a second, {per_credit} for each of {} credits", level.spent)
        }
        Effect::CannotHit => {
            write(Align2::LEFT_CENTER, "cannot hit", theme::ERROR);
            "cannot hit it".to_owned()
        }
        Effect::Aura(factor) => {
            write(Align2::LEFT_CENTER, &format!("others ×{factor:.2}"), theme::MUTED);
            format!("others' damage ×{factor:.2}, for {} credits", level.spent)
        }
    };
    let name = format!("{} at level {number}: {words}", kind.title);
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, &name));
    response.on_hover_text(name);
}

/// What the figures for one enemy leave out.
fn attack_in_words(kind: &TowerKind) -> String {
    let attack = match kind.attack {
        Attack::Single => "One enemy",
        Attack::Pulse { slow_s } if slow_s > 0.0 => "All in range, slows",
        Attack::Pulse { .. } => "All in range",
        Attack::Shell { .. } => "All in its blast",
        Attack::Aura { .. } => return "Strengthens towers in range".to_owned(),
    };
    let effects = kind.on_hit.iter().map(|effect| match effect {
        OnHit::Poison { .. } => "poisons".to_owned(),
        OnHit::Chain { jumps, .. } => format!("jumps to {jumps} more"),
        OnHit::Stun { .. } => "stuns".to_owned(),
    });
    let reach = match kind.hits {
        Hits::Both => None,
        Hits::Ground => Some("ground only".to_owned()),
        Hits::Air => Some("air only".to_owned()),
    };
    [attack.to_owned()].into_iter().chain(effects).chain(reach).collect::<Vec<_>>().join(", ")
}

/// The columns that follow the towers' own in a copy.
fn figures(levels: &[Vec<Level>]) -> Sheet {
    let short = |number: f64| (number * 1e4).round() / 1e4;
    let row = |levels: &Vec<Level>| -> Map<_, _> {
        let cells = (1..).zip(levels).map(|(number, level): (u8, _)| {
            let (damage, per_credit) = (short(level.damage_per_s()), short(level.per_credit()));
            let figures =
                json!({ "spent": level.spent, "damage_per_s": damage, "per_credit": per_credit });
            (format!("level_{number}"), figures)
        });
        cells.collect()
    };
    Sheet::of(levels.iter().map(row))
}
