//! What the designer chooses in the Fit panel: the number, its range and the goal.

use egui::{ComboBox, DragValue, Grid, PopupCloseBehavior, TextEdit, Ui};
use nightjar_core::{Job, Progress};

use super::{Fit, Goal, Runs, Subject, number::DataNumber, search::MOST_SEEDS};
use crate::{
    Documents, ValueId, ValuePath,
    balance::{brief, heading},
    cli::FIRST_SEED,
    widgets::{self, number_field},
};

/// How many numbers the list shows at once.
const MOST_LISTED: usize = 200;
/// How many games are played to learn a bot's measures.
const PROBE_SEEDS: u64 = 2;
/// What is near enough to a new goal, as a share of it.
const USUAL_TOLERANCE: f64 = 0.1;
const CONTROL_WIDTH: f32 = 250.0;

#[derive(Default)]
pub(super) struct Form {
    number: Option<ValueId>,
    range: [f64; 2],
    /// `None` for the game's own.
    seeds: Option<u32>,
    bot: String,
    /// `None` until it is known what the bot's games measure.
    goal: Option<Goal>,
    probe: Probe,
    filter: String,
    /// The numbers that the filter finds, with it and the documents' revision.
    listed: Option<((String, u64), Vec<DataNumber>)>,
}

/// A few of the bot's games, which show what there is to measure.
#[derive(Default)]
struct Probe {
    /// The map and the bot.
    of: Option<(String, String)>,
    /// That of the documents that it was started on.
    revision: u64,
    job: Option<Job<Runs>>,
    runs: Runs,
}

impl Probe {
    fn update(&mut self, ui: &Ui, subject: &Subject<'_>, bot: &str) {
        if let Some(runs) = self.job.as_ref().and_then(Job::take) {
            self.job = None;
            self.runs = runs.unwrap_or_default();
        }
        let (of, revision) =
            ((subject.map.to_owned(), bot.to_owned()), subject.documents.revision());
        let may_work_now = self.job.is_none() && self.runs.is_empty() && self.revision != revision;
        if self.of.as_ref() == Some(&of) && !may_work_now {
            return;
        }
        let (game, files, context) =
            (subject.game, subject.documents.parsed().clone(), ui.ctx().clone());
        let (map, bot) = of.clone();
        let work = move |progress: &Progress| match (game.prepare)(&files, &map).player {
            Some(player) => {
                Runs::play(&player, &bot, FIRST_SEED..FIRST_SEED + PROBE_SEEDS, progress)
            }
            None => Some(Runs::default()),
        };
        self.job = Some(Job::spawn(work, move || context.request_repaint()));
        self.of = Some(of);
        self.revision = revision;
    }
}

impl Form {
    pub(super) fn pick(&mut self, documents: &Documents, path: &ValuePath) {
        if let Some(number) = DataNumber::at(documents, path) {
            self.number = Some(documents.identify(path));
            self.range = number.usual_range();
        }
    }

    /// Returns the search that it describes, once all is chosen.
    pub(super) fn show(&mut self, ui: &mut Ui, subject: &Subject<'_>) -> Option<(Fit, DataNumber)> {
        if !subject.bots.contains(&self.bot) {
            self.bot = subject.bots.first().cloned().unwrap_or_default();
        }
        self.probe.update(ui, subject, &self.bot);
        if self.goal.is_none() {
            self.goal = self.first_goal(subject);
        }
        let path = self.number.as_ref().and_then(|id| subject.documents.find(id));
        let number = path.and_then(|path| DataNumber::at(subject.documents, &path));
        let mut seeds = self.seeds.unwrap_or(subject.game.seeds);
        Grid::new("fit").min_col_width(0.0).spacing([10.0, 5.0]).show(ui, |ui| {
            ui.label("Value");
            self.number_picker(ui, subject, number.as_ref());
            ui.end_row();
            ui.label("From");
            ui.horizontal(|ui| self.range_fields(ui, number.as_ref()));
            ui.end_row();
            ui.label("Bot");
            ui.horizontal(|ui| {
                let bots = ComboBox::from_id_salt("bot").selected_text(&self.bot).width(150.0);
                let shown = bots.truncate().show_ui(ui, |ui| {
                    for bot in &subject.bots {
                        if ui.selectable_value(&mut self.bot, bot.clone(), bot).clicked() {
                            ui.close();
                        }
                    }
                });
                shown.response.accessible_name("Bot to fit to");
                let field = DragValue::new(&mut seeds).range(1..=MOST_SEEDS).suffix(" seeds");
                let field = ui.add(number_field(field)).accessible_name("Seeds for each value");
                field.on_hover_text("How many games each value is tried on");
            });
            ui.end_row();
            self.goal_rows(ui, subject);
        });
        self.seeds = Some(seeds);
        let (number, goal) = number.zip(self.goal.clone())?;
        let goal = Goal { bot: self.bot.clone(), ..goal };
        Some((Fit { number: number.path.clone(), range: self.range, goal, seeds }, number))
    }

    fn first_goal(&self, subject: &Subject<'_>) -> Option<Goal> {
        let keys = self.probe.runs.keys();
        let usual = keys.iter().find(|key| **key == "score").or(keys.last()).copied();
        Some(self.goal_for(subject.game.target.map(|it| it.measure).or(usual)?, subject))
    }

    /// The game's own goal for `measure`, or else about what it is now.
    fn goal_for(&self, measure: &str, subject: &Subject<'_>) -> Goal {
        let short = |number: f64| brief(number).parse().unwrap_or(number);
        let now = short(self.probe.runs.mean(measure).unwrap_or_default());
        let usual = (now, if now == 0.0 { 1.0 } else { short(now.abs() * USUAL_TOLERANCE) });
        let own = subject.game.target.filter(|target| target.measure == measure);
        let (value, within) = own.map_or(usual, |target| (target.value, target.within));
        Goal { bot: self.bot.clone(), measure: measure.to_owned(), value, within }
    }

    fn number_picker(&mut self, ui: &mut Ui, subject: &Subject<'_>, number: Option<&DataNumber>) {
        let picker = ComboBox::from_id_salt("number")
            .selected_text(number.map_or("Pick a number", |number| &number.label))
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let picker = picker.width(CONTROL_WIDTH).height(360.0).truncate();
        let size = egui::vec2(CONTROL_WIDTH, ui.spacing().interact_size.y);
        let shown =
            ui.allocate_ui(size, |ui| picker.show_ui(ui, |ui| self.number_list(ui, subject)));
        let tip = "The number to fit. You can also right-click one in the inspector";
        shown.inner.response.accessible_name("Value to fit").on_hover_text(tip);
    }

    fn number_list(&mut self, ui: &mut Ui, subject: &Subject<'_>) {
        ui.set_width(380.0);
        let filter = TextEdit::singleline(&mut self.filter).hint_text("🔍 Filter");
        let filter = ui.add(filter.desired_width(f32::INFINITY)).accessible_name("Filter numbers");
        if !filter.lost_focus() && ui.memory(|memory| memory.focused().is_none()) {
            filter.request_focus();
        }
        let inputs = (self.filter.clone(), subject.documents.revision());
        let numbers = match self.listed.take() {
            Some((known, numbers)) if known == inputs => numbers,
            _ => DataNumber::find(subject.documents, &subject.files, &self.filter, MOST_LISTED),
        };
        for in_file in numbers.chunk_by(|a, b| a.path.file == b.path.file) {
            // A game's files are under assets/GAME/.
            widgets::section(ui, in_file[0].path.file.splitn(3, '/').last().unwrap_or_default());
            for number in in_file {
                let value = number.value.map_or("not set".to_owned(), |it| number.with_unit(it));
                if widgets::list_row(ui, false, &number.label, &value).clicked() {
                    self.pick(subject.documents, &number.path);
                    ui.close();
                }
            }
        }
        if let Some(first) = numbers.first().filter(|_| widgets::entered(&filter)) {
            self.pick(subject.documents, &first.path);
            ui.close();
        }
        match numbers.len() {
            0 => widgets::note(ui, "No number has that in its name."),
            MOST_LISTED => widgets::note(ui, "There are more: type a part of the name."),
            _ => {}
        }
        self.listed = Some((inputs, numbers));
    }

    fn range_fields(&mut self, ui: &mut Ui, number: Option<&DataNumber>) {
        let Some(number) = number else { return };
        let speed = ((self.range[1] - self.range[0]).abs() / 200.0).max(0.001);
        for (end, name) in self.range.iter_mut().zip(["Fit from", "Fit to"]) {
            let field = DragValue::new(end).range(number.schema.min..=number.schema.max);
            let field = field.speed(speed).custom_formatter(|it, _| crate::inspector::spell(it));
            ui.add(number_field(field)).accessible_name(name);
            if number.schema.whole {
                *end = end.round();
            }
            if name == "Fit from" {
                ui.label("to");
            }
        }
        ui.weak(
            number.value.map_or("not set now".into(), |it| format!("now {}", number.with_unit(it))),
        );
    }

    fn goal_rows(&mut self, ui: &mut Ui, subject: &Subject<'_>) {
        ui.label("Goal");
        let Some(mut goal) = self.goal.take() else {
            ui.weak(match self.probe.job {
                Some(_) => "The bot is playing a first game…",
                None => "The bot cannot play this map",
            });
            return ui.end_row();
        };
        let measures = ComboBox::from_id_salt("measure").selected_text(heading(&goal.measure));
        let shown = measures.width(CONTROL_WIDTH).show_ui(ui, |ui| {
            for key in self.probe.runs.keys() {
                if ui.selectable_label(key == goal.measure, heading(key)).clicked() {
                    goal = self.goal_for(key, subject);
                    ui.close();
                }
            }
            if self.probe.job.is_some() {
                ui.weak("The bot is playing a first game…");
            }
        });
        shown.response.accessible_name("Measure to fit");
        ui.end_row();
        ui.label("About");
        ui.horizontal(|ui| {
            let speed = (goal.value.abs() / 200.0).max(0.02);
            let field = |value| {
                DragValue::new(value)
                    .speed(speed)
                    .custom_formatter(|it, _| crate::inspector::spell(it))
            };
            let value = ui.add(number_field(field(&mut goal.value)));
            value.accessible_name("Goal's value").on_hover_text("What the games' mean should be");
            ui.label("give or take");
            let within = ui.add(number_field(field(&mut goal.within).range(0.0..=f64::MAX)));
            within.accessible_name("Goal's tolerance").on_hover_text("How far off is near enough");
        });
        ui.end_row();
        self.goal = Some(goal);
    }
}
