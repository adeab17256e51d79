//! How a game describes a list of objects.

use nightjar_core::schema::{List, Schema};
use schemars::JsonSchema;
use serde_json::Value;

use crate::Tool;

/// The keys that an item may have besides those that an [`ObjectList`] names.
pub(crate) const FIXED_HEIGHT: &str = "y_m";
pub(crate) const TILT: &str = "tilt_deg";
pub(crate) const TINT: &str = "tint";
pub(crate) const NAME: &str = "name";

/// What the items of a list are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ItemKind {
    /// Models or markers, which stand on their feet.
    Standing,
    /// Markers in the air, which are placed this far over a surface.
    Floating { lift_m: f64 },
    /// Each is a `Part`.
    Block,
}

/// A top-level list in a map's file whose items have a position, and the keys of their values.
///
/// An item is a table, or else just its position. Tools leave alone whichever of the height, yaw
/// and scale it lacks, and stop at the ranges that its schema gives. In 3D an item may also have an
/// optional `y_m`, which is a height in the world, and a `tilt_deg`, a `tint` and a `name`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ObjectList {
    /// The list's key.
    pub key: &'static str,
    /// `[x, y]` in 2D. In 3D, `[x, z]` on the ground or `[x, y, z]` in the world.
    pub position: &'static str,
    /// The height above the ground, in metres.
    pub height: &'static str,
    /// The way that it faces, in degrees to the left of -Z.
    pub yaw: &'static str,
    /// One factor, or one for each axis.
    pub scale: &'static str,
    /// The name of its model, if the items differ in that.
    pub model: Option<&'static str>,
    /// The tool that adds an item, in place of a tile in the Place tool's palette.
    pub tool: Option<Tool>,
    pub(crate) kind: ItemKind,
}

impl ObjectList {
    /// The list under `key`, whose items have `at_m` and may have `above_m`, `yaw_deg` and `scale`.
    pub const fn new(key: &'static str) -> Self {
        Self {
            key,
            position: "at_m",
            height: "above_m",
            yaw: "yaw_deg",
            scale: "scale",
            model: None,
            tool: None,
            kind: ItemKind::Standing,
        }
    }

    /// The list under `key` of `Part`s, which the 3D viewport's Block and Cut tools build with.
    pub const fn blocks(key: &'static str) -> Self {
        Self { yaw: "turn_deg", scale: "size_m", kind: ItemKind::Block, ..Self::new(key) }
    }

    #[cfg(feature = "3d")]
    pub(crate) const fn has_blocks(lists: &[Self]) -> bool {
        match lists {
            [] => false,
            [first, rest @ ..] => matches!(first.kind, ItemKind::Block) || Self::has_blocks(rest),
        }
    }

    /// This list as one of points in the air, such as lights, which are placed `lift_m` over a surface.
    pub const fn floating(self, lift_m: f64) -> Self {
        Self { kind: ItemKind::Floating { lift_m }, ..self }
    }

    /// This list with another key for the position.
    pub const fn with_position(self, key: &'static str) -> Self {
        Self { position: key, ..self }
    }

    /// This list with other keys for the height, the yaw and the scale.
    pub const fn with_keys(
        self,
        height: &'static str,
        yaw: &'static str,
        scale: &'static str,
    ) -> Self {
        Self { height, yaw, scale, ..self }
    }

    /// This list with a key that names each item's model.
    pub const fn with_model(self, key: &'static str) -> Self {
        Self { model: Some(key), ..self }
    }

    /// This list with a tool of its own.
    pub const fn with_tool(self, tool: Tool) -> Self {
        Self { tool: Some(tool), ..self }
    }

    /// Checks that a map of type `M` has these lists, and that their items have the keys that they name.
    ///
    /// # Errors
    /// With the first key that is missing, or of the wrong type.
    pub fn check<M: JsonSchema>(lists: &[Self]) -> Result<(), String> {
        let map = Schema::of::<M>();
        lists.iter().try_for_each(|list| list.find_in(&map).map(drop))
    }

    pub(super) fn find_in<'a>(&self, map: &'a Schema) -> Result<&'a List, String> {
        let Self { key, position, .. } = *self;
        let field = map.fields(&Value::Null).iter().find(|field| field.key == key);
        let Some(Schema::List(list)) = field.map(|field| &field.schema) else {
            return Err(format!("the map's type has no list called `{key}`"));
        };
        let item = list.item.blank();
        let numbers = if item.is_array() { &item } else { &item[position] }.as_array();
        if !numbers.is_some_and(|it| matches!(it.len(), 2 | 3) && it.iter().all(Value::is_number)) {
            return Err(format!(
                "each of `{key}` must be a position, or always have one called `{position}`: [f64; 2] or [f64; 3]"
            ));
        }
        let usual = Self::new(key);
        let own = [(self.height, usual.height), (self.yaw, usual.yaw), (self.scale, usual.scale)];
        let own = own.into_iter().filter(|(own, usual)| own != usual).map(|(own, _)| own);
        match own.chain(self.model).find(|own| item.get(own).is_none()) {
            Some(missing) => Err(format!("the items of `{key}` have no key called `{missing}`")),
            None => Ok(list),
        }
    }
}
