use godot::prelude::*;

use super::MeleeTrace;
use crate::classes::{DamageConfig, HeldConfig, MeleeSwing};
use crate::convert::to_strings;
use crate::ids::Link;
use crate::report;
use crate::runtime::{self, Attack, LiveSwing};

#[godot_api(secondary)]
impl MeleeTrace {
    /// Opens a swing from the sockets' present pose, until [method stop_tracing]. With no
    /// `socket_ids` it sweeps every socket. Returns null if the trace is not in the tree.
    #[func(gd_self)]
    fn start_tracing(
        this: Gd<Self>,
        #[opt(default = &PackedStringArray::new())] socket_ids: PackedStringArray,
        #[opt(default = Link::default())] damage_config: Link<DamageConfig>,
        #[opt(default = &PackedStringArray::new())] extra_damage_tags: PackedStringArray,
        #[opt(default = false)] draw_debug: bool,
    ) -> Option<Gd<MeleeSwing>> {
        Self::needed_fighter(&this, "start_tracing")?.open_by_hand(Attack {
            socket_ids: to_strings(&socket_ids),
            config: damage_config.get().map(HeldConfig::new),
            extra_tags: to_strings(&extra_damage_tags),
            draw: draw_debug,
            ..Attack::default()
        })
    }

    /// As [method start_tracing], with an amount of damage in place of a config, and so no effects.
    /// A negative amount is [member base_damage].
    #[func(gd_self)]
    fn start_tracing_simple(
        this: Gd<Self>,
        #[opt(default = &PackedStringArray::new())] socket_ids: PackedStringArray,
        #[opt(default = -1.0)] damage: f64,
        #[opt(default = &PackedStringArray::new())] extra_damage_tags: PackedStringArray,
        #[opt(default = false)] draw_debug: bool,
    ) -> Option<Gd<MeleeSwing>> {
        Self::needed_fighter(&this, "start_tracing_simple")?.open_by_hand(Attack {
            socket_ids: to_strings(&socket_ids),
            loose_damage: Some(if damage < 0.0 && damage.is_finite() {
                damage
            } else {
                report::amount(&this, "damage", damage, 0.0)
            }),
            extra_tags: to_strings(&extra_damage_tags),
            draw: draw_debug,
            ..Attack::default()
        })
    }

    /// Closes `swing`, or every open swing. The sockets' movement up to this call is still swept.
    /// Called from a handler of this trace's hits, nothing after that hit lands.
    #[func(gd_self)]
    fn stop_tracing(this: Gd<Self>, #[opt(default = Link::default())] swing: Link<MeleeSwing>) {
        Self::fighter(&this, "stop_tracing").inspect(|fighter| fighter.close_where(is(swing)));
    }

    /// Whether `swing`, or any swing, is open.
    #[func(gd_self)]
    fn is_tracing(
        this: Gd<Self>,
        #[opt(default = Link::default())] swing: Link<MeleeSwing>,
    ) -> bool {
        Self::fighter(&this, "is_tracing").is_some_and(|fighter| fighter.is_tracing(is(swing)))
    }

    /// Keeps this step's movement from being swept. Call it when you teleport the wielder or its weapon.
    #[func(gd_self)]
    fn break_path(this: Gd<Self>) {
        Self::fighter(&this, "break_path").inspect(|fighter| fighter.break_path());
    }

    /// Takes `node`, and everything under it, out of the sweep: a mount, say, or a companion.
    #[func(gd_self)]
    fn add_trace_ignored_actor(mut this: Gd<Self>, node: Link<Node>) {
        let Some(id) = node.id() else {
            return report::fault(
                &this,
                "`add_trace_ignored_actor` was given null, so nothing is ignored. Pass the node \
                 to ignore.",
            );
        };
        this.bind_mut().ignored.retain(|&known| known.lookup_validity() && known != id);
        this.bind_mut().ignored.push(id);
        runtime::settings_changed();
    }

    /// Undoes [method add_trace_ignored_actor].
    #[func]
    fn remove_trace_ignored_actor(&mut self, node: Link<Node>) {
        self.ignored.retain(|&known| Some(known) != node.id());
        runtime::settings_changed();
    }
}

fn is(swing: Link<MeleeSwing>) -> impl Fn(&LiveSwing) -> bool {
    move |live| swing.id().is_none_or(|id| live.data.is(id))
}
