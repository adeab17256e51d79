//! The sidebar's sliders for the prop of a loose object that is selected.

use egui::Ui;
use nightjar_editor::{EditContext, tidy, viewport3d::Viewport3d, widgets};
use nightjar_paintball_rules::data::{Map, Prop, Props};
use nightjar_physics::RigidBody;

/// They edit the prop without opening it, so that every copy goes on moving in a loop.
pub(crate) fn sliders(ui: &mut Ui, cx: &mut EditContext<'_>, viewport: &Viewport3d) -> Option<()> {
    let (map, props) = (cx.documents.get::<Map>(cx.map)?, cx.documents.get::<Props>("")?);
    let object = viewport.movable(cx).into_iter().rfind(|it| it.list == Map::OBJECTS)?;
    let name = &map.objects.get(object.index)?.prop;
    let index = props.props.iter().position(|prop| prop.name == *name)?;
    let Prop { mass_kg, friction, bounce_percent, .. } = props.props[index];
    let before = [
        mass_kg? as f32,
        100.0 * friction.map_or(RigidBody::USUAL_FRICTION, |it| it as f32),
        bounce_percent.map_or(100.0 * RigidBody::USUAL_BOUNCE, |it| it as f32),
    ];

    widgets::section(ui, &format!("Every {}", widgets::shortened(name, 16)));
    let mut now = before;
    widgets::slider(
        ui,
        "Mass",
        &mut now[0],
        Prop::MASS_KG.0 as f32..=Prop::MASS_KG.1 as f32,
        " kg",
        "How heavy each is, before its scale",
    );
    widgets::slider(
        ui,
        "Friction",
        &mut now[1],
        0.0..=200.0,
        "%",
        "0% slides like ice, and 100% grips like rubber",
    );
    widgets::slider(
        ui,
        "Bounce",
        &mut now[2],
        0.0..=95.0,
        "%",
        "The share of its speed that it keeps when it hits something",
    );
    let changed = (0..3).find(|&nth| now[nth] != before[nth])?;
    cx.documents.edit("", &format!("Tune {name}"), |props: &mut Props| {
        let (prop, value) = (&mut props.props[index], f64::from(now[changed]));
        match changed {
            0 => prop.mass_kg = Some(tidy(value).max(Prop::MASS_KG.0)),
            1 => prop.friction = Some(tidy(value / 100.0)),
            _ => prop.bounce_percent = Some(tidy(value)),
        }
    });
    Some(())
}
