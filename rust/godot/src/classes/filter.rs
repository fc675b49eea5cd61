use godot::prelude::*;
use melee_core::trace::Filter;

use crate::report;
use crate::runtime::settings_changed;

/// What a [MeleeTrace], or one [MeleeSocket], can reach.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct MeleeTraceFilter {
    /// The physics layers that can be hit, and that can shield.
    #[export(flags_3d_physics)]
    #[var(set)]
    #[init(val = u32::MAX.into())]
    collision_mask: i64,

    /// Whether static scenery shields what is behind it. If off, the swing hits through walls.
    #[export]
    #[var(set)]
    #[init(val = true)]
    scenery_shields: bool,

    base: Base<Resource>,
}

#[godot_api]
impl MeleeTraceFilter {
    /// Takes a whole integer, so that `~0` and `-1` mean every layer.
    #[func]
    fn set_collision_mask(&mut self, mask: i64) {
        self.collision_mask = (mask as u32).into();
        settings_changed();
    }

    #[func]
    fn set_scenery_shields(&mut self, shields: bool) {
        self.scenery_shields = shields;
        settings_changed();
    }
}

impl MeleeTraceFilter {
    pub fn checked(this: &Gd<Self>, user: &Gd<Node>) -> Filter {
        let filter = Filter {
            mask: this.bind().collision_mask as u32,
            scenery_shields: this.bind().scenery_shields,
        };
        if filter.mask == 0 {
            report::fault(
                user,
                "has a filter whose `collision_mask` is empty, so it hits nothing. Tick the \
                 layers that targets and walls are on.",
            );
        }
        filter
    }
}
