mod asking;
mod hooks;
mod recording;
mod settings;
mod sockets;
mod strikes;
mod tracing;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use melee_core::motion::Fineness;

use self::sockets::MadeSocket;
use super::{
    DamageConfig, MeleeDamageResult, MeleeEffectContext, MeleeHit, MeleeSwing, MeleeTraceFilter,
};
use crate::editor;
use crate::ids::Link;
use crate::runtime::roster::Member;
use crate::scene::Receivers;
use crate::watched::Watched;

/// Makes a character's swings connect.
///
/// Put one under the character, a [MeleeSocket] on its weapon, and a [MeleeTraceWindow] under this
/// for each attack. While a window is open the sockets are swept along the path that they really
/// took, and whatever they touch is hit in the order that it was touched. Every signal is emitted
/// in the physics step, and a handler may free anything.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct MeleeTrace {
    /// The character that swings. Nothing under it is ever hit. If unset, it is the nearest
    /// [CharacterBody3D] or node with a [MeleeTarget] above this, else the nearest [RigidBody3D],
    /// else the nearest [Node3D].
    #[export]
    #[var(get = shown_wielder, set)]
    wielder: Link<Node3D>,

    /// Used by a window that has no config of its own.
    #[export_group(name = "Damage")]
    #[export]
    default_damage_config: Watched<Option<Gd<DamageConfig>>>,

    /// Dealt when there is no config at all.
    #[export(range = (0.0, 1000.0, or_greater))]
    #[init(val = Watched(Self::BASE_DAMAGE))]
    base_damage: Watched<f64>,

    /// The damage tags sent when there is no config at all.
    #[export]
    base_damage_tags: Watched<PackedStringArray>,

    /// What a landed hit sends to its target.
    #[export(enum = (Interface = 0, Point = 1, None = 2))]
    damage_application: Watched<i32>,

    /// The method, taking an amount, that point damage calls.
    #[export]
    #[var(set)]
    #[init(val = Watched(Receivers::POINT_METHOD.into()))]
    damage_method: Watched<StringName>,

    /// Seconds of the swing before it can hit the same target again. 0 is once for each window.
    #[export_group(name = "Limits")]
    #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "s"))]
    hit_reset_interval: Watched<f64>,

    /// How many targets one swing can damage. 0 is any number.
    #[export(range = (0.0, 10.0, 1.0, or_greater))]
    max_targets_per_swing: Watched<i32>,

    /// Whether walls, floors and props also use up [member max_targets_per_swing].
    #[export]
    scenery_counts_toward_swing_limit: Watched<bool>,

    /// Whether a wall ends the swing as it is touched, with [signal swing_blocked].
    #[export]
    #[var(set)]
    stop_on_scenery: Watched<bool>,

    /// With [member stop_on_scenery], whether the floor that the wielder stands on ends it too.
    #[export]
    floor_stops_swing: Watched<bool>,

    /// Whom the swing may hit, by the teams of the wielder's and the target's [MeleeTarget].
    #[export_group(name = "Targets")]
    #[export(enum = (NoFilter = 0, EnemiesOnly = 1, FriendliesOnly = 2, NeutralOnly = 3))]
    team_filter: Watched<i32>,

    /// The swing passes through a target that holds any of these state tags.
    #[export]
    #[init(val = Watched(PackedStringArray::from(["state.intangible".into()])))]
    pass_through_tags: Watched<PackedStringArray>,

    /// A hit whose result has any of these tags leaves the swing free to hit that target again.
    #[export]
    skip_record_tags: Watched<PackedStringArray>,

    /// A collider in any of these groups emits [signal melee_sensed] instead of being hit.
    #[export]
    sense_groups: Watched<PackedStringArray>,

    /// Whether a target whose [member MeleeTarget.can_be_damaged] is off is inert.
    #[export]
    #[init(val = Watched(true))]
    respect_can_be_damaged: Watched<bool>,

    /// Whether only targets that answer a hit, by `handle_incoming_damage` or
    /// [signal MeleeTarget.damage_received], are sent damage.
    #[export]
    require_damageable_target: Watched<bool>,

    /// What the sockets can reach. If unset: all layers, with walls shielding.
    #[export_group(name = "Trace")]
    #[export]
    #[var(set)]
    trace_filter: Option<Gd<MeleeTraceFilter>>,

    /// A curved path is followed in straight pieces, and a piece this short is not cut again.
    /// Each piece is swept continuously, so no value lets a blade pass through anything on it.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = Fineness::default().sub_step_distance)]
    sub_step_distance: f64,

    /// The most pieces in one frame's path. 1 is a straight line from frame to frame.
    #[export(range = (1.0, 1024.0, 1.0))]
    #[var(set)]
    #[init(val = Fineness::default().max_sub_steps as i32)]
    max_sub_steps: i32,

    /// A wielder that moves faster than this has been teleported, and that move is not swept.
    #[export(range = (0.0, 500.0, or_greater, suffix = "m/s"))]
    #[var(set)]
    #[init(val = Self::TELEPORT_SPEED)]
    teleport_speed: f64,

    /// Whether the attacking player's own machine sweeps too, and plays cues and hit-stop at contact
    /// rather than when the server says. Damage is still dealt by the server alone.
    #[export_group(name = "Multiplayer")]
    #[export]
    pub predict_hits: bool,

    /// The node whose multiplayer authority is the attacking player, such as an input node. If
    /// unset, the wielder.
    #[export]
    pub prediction_authority: Link<Node>,

    /// Draws the volume swept by each swing that opens while this is on.
    #[export_group(name = "Debug")]
    #[export]
    draw_debug: Watched<bool>,

    /// How long a drawn path lingers.
    #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.1)]
    pub debug_draw_duration: f64,

    /// For each swing that opens while this is on, says what came of every collider that it touches,
    /// and why: in the log, and in [member MeleeSwing.explanations].
    #[export]
    explain_swings: Watched<bool>,

    /// How many of the latest swings are kept for [method save_recording]. 0 records none.
    #[export(range = (0.0, 64.0, 1.0))]
    recorded_swings: Watched<i32>,

    ignored: Vec<InstanceId>,
    /// The sockets that it has made on bones.
    made: Vec<MadeSocket>,
    base: Base<Node>,
}

#[godot_api]
impl INode for MeleeTrace {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::PAUSED | NodeNotification::UNPAUSED => {
                crate::runtime::settings_changed()
            }
            NodeNotification::PREDELETE => self.outlive_strike(),
            _ => super::track_membership(Member::Trace, self, what),
        }
    }

    /// A wielder that was found, rather than set, is not saved.
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "wielder" && self.wielder.id().is_none() {
            super::without_usage(property, PropertyUsageFlags::STORAGE);
        }
        if property.property_name == "floor_stops_swing" {
            super::hide_unless(property, self.stop_on_scenery.0);
        }
        editor::hints::for_tags(property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        editor::warnings::of(&self.to_gd().upcast())
    }
}

#[godot_api]
impl MeleeTrace {
    const BASE_DAMAGE: f64 = 10.0;
    const TELEPORT_SPEED: f64 = 100.0;

    /// Hits anyone.
    #[constant]
    const TEAM_NO_FILTER: i32 = 0;
    /// Hits other teams and those with none.
    #[constant]
    const TEAM_ENEMIES_ONLY: i32 = 1;
    /// Hits the wielder's own team.
    #[constant]
    const TEAM_FRIENDLIES_ONLY: i32 = 2;
    /// Hits those with no team, and teams that the wielder excludes.
    #[constant]
    const TEAM_NEUTRAL_ONLY: i32 = 3;

    /// Asks a target that answers, and sends point damage to one that does not.
    #[constant]
    const DAMAGE_INTERFACE: i32 = 0;
    /// Only calls [member damage_method].
    #[constant]
    const DAMAGE_POINT: i32 = 1;
    /// Sends nothing. The hit is still recorded and signalled.
    #[constant]
    const DAMAGE_NONE: i32 = 2;

    /// A contact to be hit.
    #[constant]
    const CONTACT_BODY: i32 = 0;
    /// A contact to be reported by [signal melee_sensed].
    #[constant]
    const CONTACT_SENSOR: i32 = 1;
    /// A contact to be passed through.
    #[constant]
    const CONTACT_DROP: i32 = 2;

    /// The blade struck a target or scenery. Emitted before any damage is sent.
    #[signal]
    fn melee_hit(hit: Gd<MeleeHit>);

    /// The target has been sent the damage, and `result` is what came of it.
    #[signal]
    fn melee_hit_response(hit: Gd<MeleeHit>, result: Gd<MeleeDamageResult>);

    /// The blade crossed a collider in one of [member sense_groups]. Once for each in a swing.
    #[signal]
    fn melee_sensed(hit: Gd<MeleeHit>);

    /// Scenery ended the swing. See [member stop_on_scenery].
    #[signal]
    fn swing_blocked(hit: Gd<MeleeHit>);

    /// A swing began.
    #[signal]
    fn window_opened(swing: Gd<MeleeSwing>);

    /// A swing ended. It holds its hits, and whether it was interrupted.
    #[signal]
    fn window_closed(swing: Gd<MeleeSwing>);

    /// A [HitEffect] ran on one side of one of this trace's hits.
    #[signal]
    fn effect_applied(context: Gd<MeleeEffectContext>);

    // The editor's undo writes back what it read, and so would fix a wielder that was only found.
    #[func(rename = get_wielder)]
    fn shown_wielder(&self) -> Link<Node3D> {
        if godot::init::is_editor_hint() { self.wielder } else { self.get_wielder() }
    }

    #[func]
    fn set_stop_on_scenery(&mut self, stops: bool) {
        self.stop_on_scenery.set(stops);
        super::list_again(self);
    }

    #[func]
    fn set_wielder(&mut self, wielder: Link<Node3D>) {
        self.wielder = wielder;
        super::place_again(Member::Trace, self);
    }

    #[func]
    fn set_damage_method(&mut self, method: StringName) {
        self.damage_method.set(method.to_string().trim().into());
    }

    #[func]
    fn set_trace_filter(&mut self, filter: Option<Gd<MeleeTraceFilter>>) {
        self.trace_filter = filter;
        crate::runtime::settings_changed();
    }

    #[func]
    fn set_sub_step_distance(&mut self, metres: f64) {
        self.sub_step_distance = metres;
        crate::runtime::settings_changed();
    }

    #[func]
    fn set_max_sub_steps(&mut self, steps: i32) {
        self.max_sub_steps = steps;
        crate::runtime::settings_changed();
    }

    #[func]
    fn set_teleport_speed(&mut self, speed: f64) {
        self.teleport_speed = speed;
        crate::runtime::settings_changed();
    }
}
