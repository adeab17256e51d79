//! The sidebar's fields for the prop of a loose object that is selected.

use std::ops::RangeInclusive;

use egui::{DragValue, Ui};
use nightjar_editor::{EditContext, tidy, viewport3d::Viewport3d, widgets};
use nightjar_paintball_rules::data::{Map, Prop, Props};
use nightjar_physics::RigidBody;

const LABEL_WIDTH: f32 = 54.0;

/// They edit the prop without opening it, so that every copy goes on moving in a loop.
pub(crate) fn fields(ui: &mut Ui, cx: &mut EditContext<'_>, viewport: &Viewport3d) -> Option<()> {
    let (map, props) = (cx.documents.get::<Map>(cx.map)?, cx.documents.get::<Props>("")?);
    let object = viewport.movable(cx).into_iter().rfind(|it| it.list == Map::OBJECTS)?;
    let name = &map.objects.get(object.index)?.prop;
    let index = props.props.iter().position(|prop| prop.name == *name)?;
    let Prop { mass_kg, friction, bounce_percent, .. } = props.props[index];
    let mass_kg = mass_kg?;
    let friction = friction.unwrap_or(tidy(RigidBody::USUAL_FRICTION.into()));
    let bounce_percent = bounce_percent.unwrap_or(tidy(100.0 * f64::from(RigidBody::USUAL_BOUNCE)));

    widgets::section(ui, &format!("Every {}", widgets::shortened(name, 16)));
    // A mass is dragged by a share of itself, since it may be a can's or a car's.
    let mass_kg =
        field(ui, ("Mass", " kg"), mass_kg, Prop::MASS_KG.0..=Prop::MASS_KG.1, mass_kg / 50.0);
    let friction = field(ui, ("Friction", ""), friction, 0.0..=Prop::MAX_FRICTION, 0.005);
    let bounce_percent =
        field(ui, ("Bounce", " %"), bounce_percent, 0.0..=Prop::MAX_BOUNCE_PERCENT, 0.5);
    mass_kg.or(friction).or(bounce_percent)?;
    cx.documents.edit("", &format!("Tune {name}"), |props: &mut Props| {
        let prop = &mut props.props[index];
        prop.mass_kg = mass_kg.or(prop.mass_kg);
        prop.friction = friction.or(prop.friction);
        prop.bounce_percent = bounce_percent.or(prop.bounce_percent);
    });
    Some(())
}

/// The new value, if it was changed.
fn field(
    ui: &mut Ui,
    (name, unit): (&str, &str),
    before: f64,
    range: RangeInclusive<f64>,
    speed: f64,
) -> Option<f64> {
    let mut value = before;
    ui.horizontal(|ui| {
        ui.scope(|ui| {
            ui.set_min_width(LABEL_WIDTH);
            ui.label(name);
        });
        let number =
            DragValue::new(&mut value).range(range).clamp_existing_to_range(false).speed(speed);
        let number = number.max_decimals(2).suffix(unit);
        let size = [ui.available_width(), ui.spacing().interact_size.y];
        ui.add_sized(size, widgets::number_field(number)).accessible_name(format!("{name} value"));
    });
    (value != before && value.is_finite()).then(|| tidy(value))
}
