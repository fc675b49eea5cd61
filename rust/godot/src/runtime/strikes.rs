use std::rc::Rc;

use godot::prelude::*;
use melee_core::trace::{Combat, Strike};

use super::combat::GodotCombat;
use super::fighter::FighterWorld;
use super::{Attack, Fighter, driver, time, watch};
use crate::classes::MeleeSwing;
use crate::limits;

/// Lands `strike` now if the physics step allows, and otherwise in the next one.
pub fn strike(
    fighter: Rc<Fighter>,
    strike: Strike,
    attack: Attack,
    first_target_only: bool,
) -> Option<Gd<MeleeSwing>> {
    if !limits::has_room_for_strike(&fighter.trace()?, driver::waiting_jobs()) {
        return None;
    }
    let mut swing = fighter.new_swing(attack)?;
    swing.data.is_strike = true;
    if first_target_only {
        swing = swing.with_max_targets(1);
    }
    let swing = Rc::new(swing);
    let landed = swing.clone();
    driver::in_physics_step(move || {
        let mut combat = GodotCombat::new(&fighter);
        // The hook that says whether to detect may free the trace.
        if fighter.is_alive() && combat.detects_hits() && fighter.is_alive() {
            fighter.seat.opened(&swing);
            let current = fighter.current.replace(Some(swing.clone()));
            let (filter, up) = (fighter.settings.borrow().filter, fighter.wielder.up());
            strike.land(&swing, filter, up, time::now(), &mut FighterWorld(&fighter), &mut combat);
            fighter.seat.closed(&swing);
            fighter.current.replace(current);
            swing.data.sync_if_seen(&swing);
        } else {
            watch::closed(&fighter, &swing);
        }
    });
    Some(landed.data.sync(&landed))
}
