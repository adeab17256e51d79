//! Carrying out a player's commands.

use std::sync::Arc;

use super::{state::Checkpoint, tower::Tower, wave::Wave};
use crate::{
    Aim, Attack, Cell, CellKind, Command, Event, MAX_SPEED, Placement, Refusal, State, TowerKind,
    World,
};

impl State {
    /// Carries out `command`, or changes nothing and says why.
    pub(crate) fn obey(
        &mut self,
        command: &Command,
        world: &World,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        let event = match *command {
            _ if self.is_lost() => return Err(Refusal::Fallen),
            Command::Build(ref placement) => self.build(placement, world)?,
            Command::Upgrade(cell) => self.upgrade(cell, world)?,
            Command::Sell(cell) => self.sell(cell, world)?,
            Command::Aim(cell, aim) => self.aim(cell, aim, world)?,
            Command::StartWave if self.wave.is_some() => return Err(Refusal::WaveRunning),
            Command::StartWave => self.start_wave(self.wave_number.saturating_add(1), world),
            Command::Pause(paused) => {
                self.paused = paused;
                Event::PaceChanged
            }
            Command::Speed(speed) => {
                self.speed = speed.clamp(1, MAX_SPEED);
                Event::PaceChanged
            }
        };
        if matches!(
            command,
            Command::Build(_) | Command::Upgrade(_) | Command::Sell(_) | Command::Aim(..)
        ) {
            // What one tower does can depend on the others, where there are auras.
            self.stale |= world.towers().any(|kind| matches!(kind.attack, Attack::Aura { .. }));
        }
        events.push(event);
        Ok(())
    }

    /// The kind of tower that `placement` asks for, if it could stand there given the credits.
    pub fn site<'a>(
        &self,
        placement: &Placement,
        world: &'a World,
    ) -> Result<&'a TowerKind, Refusal> {
        let kind = world.rules.tower(&placement.tower).ok_or(Refusal::UnknownKind)?;
        match world.cell_kind(placement.cell) {
            _ if !world.map.allows(kind) => Err(Refusal::NotAllowed),
            CellKind::Outside => Err(Refusal::OffBoard),
            CellKind::Road => Err(Refusal::OnRoad),
            CellKind::Blocked => Err(Refusal::Blocked),
            CellKind::Free if self.tower_on(placement.cell).is_some() => Err(Refusal::Occupied),
            CellKind::Free => Ok(kind),
        }
    }

    fn pay(&mut self, cost: u64) -> Result<(), Refusal> {
        let left = self.credits.checked_sub(cost);
        self.credits = left.ok_or_else(|| Refusal::ShortBy(cost - self.credits))?;
        Ok(())
    }

    fn index_on(&self, cell: Cell) -> Result<usize, Refusal> {
        self.towers.iter().position(|tower| tower.cell == cell).ok_or(Refusal::NoTower)
    }

    fn build(&mut self, placement: &Placement, world: &World) -> Result<Event, Refusal> {
        let kind = self.site(placement, world)?;
        self.pay(kind.price)?;
        self.towers.push(Tower::new(kind, placement.cell, world));
        Ok(Event::Built { cell: placement.cell, color: kind.color })
    }

    fn upgrade(&mut self, cell: Cell, world: &World) -> Result<Event, Refusal> {
        let index = self.index_on(cell)?;
        let color = self.towers[index].awake(world).ok_or(Refusal::Asleep)?.color;
        let cost = self.towers[index].upgrade_cost(world)?;
        self.pay(cost)?;
        let tower = &mut self.towers[index];
        tower.spent += cost;
        tower.level += 1;
        tower.fit(world);
        Ok(Event::Upgraded { cell, color, level: tower.level })
    }

    fn aim(&mut self, cell: Cell, aim: Aim, world: &World) -> Result<Event, Refusal> {
        let index = self.index_on(cell)?;
        let tower = &mut self.towers[index];
        tower.awake(world).ok_or(Refusal::Asleep)?;
        tower.chosen_aim = Some(aim);
        tower.fit(world);
        Ok(Event::Aimed { cell })
    }

    fn sell(&mut self, cell: Cell, world: &World) -> Result<Event, Refusal> {
        let refund = self.towers.remove(self.index_on(cell)?).refund(world);
        self.earn(refund);
        Ok(Event::Sold { cell, refund })
    }

    pub(crate) fn start_wave(&mut self, wave: u32, world: &World) -> Event {
        let (towers, shells) = (self.towers.clone(), self.shells.clone());
        let checkpoint = Checkpoint {
            node_hp: self.node_hp,
            credits: self.credits,
            towers,
            shells,
            leaks: self.leaks.clone(),
        };
        self.before_wave = Some(Arc::new(checkpoint));
        self.wave = Some(Wave::new(world, wave, self.seed));
        self.wave_number = wave;
        self.cleared = wave - 1;
        self.paused = false;
        Event::WaveStarted { wave }
    }
}
