//! The sprites and sounds that the data names.

use super::{Data, MapFile, SoundName, SpriteName};

impl Data {
    /// The paths of the sprites that `maps` can show.
    pub(super) fn sprites<'a>(
        &'a self,
        maps: impl Iterator<Item = &'a MapFile>,
    ) -> impl Iterator<Item = &'a str> {
        let towers = self.rules.towers.iter().flat_map(|kind| [&kind.sprite, &kind.shell_sprite]);
        let enemies = self.rules.enemies.iter().map(|kind| &kind.sprite);
        let named = towers.chain(enemies).chain(maps.map(|map| &map.backdrop)).flatten();
        named.chain(self.look.sprites.all()).map(SpriteName::path)
    }

    /// The paths of the sounds that its files name, with `maps` for its maps.
    pub(super) fn named_sounds<'a>(
        &'a self,
        maps: impl Iterator<Item = &'a MapFile>,
    ) -> impl Iterator<Item = &'a str> {
        let sounds = self.rules.towers.iter().map(|kind| &kind.sounds);
        let towers = sounds.flat_map(|sounds| [&sounds.fire, &sounds.burst, &sounds.build]);
        let enemies = self.rules.enemies.iter().map(|kind| &kind.stop_sound);
        let (music, events) = (&self.look.music, &self.look.sounds);
        let of_look = [&music.menu, &music.play, &events.split, &events.deflect];
        let named = towers.chain(enemies).chain(of_look).chain(maps.map(|map| &map.music));
        named.flatten().map(SoundName::path)
    }
}
