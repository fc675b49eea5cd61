use godot::classes::AnimationMixer;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::{DamageConfig, HeldConfig, MeleeTrace};
use crate::animation::ClipSettings;
use crate::convert::to_strings;
use crate::editor;
use crate::ids::Link;
use crate::report;
use crate::runtime::roster::Member;
use crate::runtime::{Attack, window_calls, windows};
use crate::watched::Watched;

/// The strike frames of one attack.
///
/// It is open for exactly its span of the clip, whatever the frame rate, and closes if the attack
/// is cancelled. The clip is not edited, so imported animations work as they are.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct MeleeTraceWindow {
    /// The clip. If empty, [method open] and [method close] drive the window, from a script or from
    /// method keys.
    #[export]
    #[var(set)]
    animation: StringName,

    /// Where in the clip it opens.
    #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    start_time: f64,

    /// Where in the clip it closes.
    #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    end_time: f64,

    /// A marker of the clip, in place of [member start_time].
    #[export]
    #[var(set)]
    start_marker: StringName,

    /// A marker of the clip, in place of [member end_time].
    #[export]
    #[var(set)]
    end_marker: StringName,

    /// The [member MeleeSocket.id]s to sweep. If empty, every socket.
    #[export]
    #[var(set)]
    socket_ids: Watched<PackedStringArray>,

    /// If unset, the trace's [member MeleeTrace.default_damage_config].
    #[export]
    damage_config: Watched<Option<Gd<DamageConfig>>>,

    /// Sent along with the config's own tags, so that one config can serve a whole combo.
    #[export]
    extra_damage_tags: Watched<PackedStringArray>,

    /// If unset, the [MeleeTrace] above this node.
    #[export_group(name = "Overrides")]
    #[export]
    #[var(set)]
    pub trace: Link<MeleeTrace>,

    /// The mixer that plays [member animation]. If unset, whichever of the character's has that clip.
    #[export]
    #[var(set)]
    animation_mixer: Link<AnimationMixer>,

    /// Draws the path of this window's swings.
    #[export_group(name = "Debug")]
    #[export]
    enable_debug_draw: Watched<bool>,

    base: Base<Node>,
}

#[godot_api]
impl INode for MeleeTraceWindow {
    fn on_notification(&mut self, what: NodeNotification) {
        super::track_membership(Member::Window, self, what);
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        editor::hints::for_window(self, || self.clip_settings(), property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        editor::warnings::of(&self.to_gd().upcast())
    }
}

#[godot_api]
impl MeleeTraceWindow {
    /// Opens the window. If it is open already, that swing ends and a new one begins.
    #[func(gd_self)]
    fn open(this: Gd<Self>) {
        window_calls::call(&this.upcast(), true);
    }

    /// Closes the window, if it is open.
    #[func(gd_self)]
    fn close(this: Gd<Self>) {
        window_calls::call(&this.upcast(), false);
    }

    /// Whether it is open, by its clip or by hand.
    #[func]
    fn is_open(&self) -> bool {
        windows::is_open(self.base().instance_id())
    }

    #[func]
    fn set_animation_mixer(&mut self, mixer: Link<AnimationMixer>) {
        self.animation_mixer = mixer;
        super::list_again(self);
        super::place_again(Member::Window, self);
    }

    #[func]
    fn set_animation(&mut self, clip: StringName) {
        self.animation = clip;
        super::list_again(self);
        super::place_again(Member::Window, self);
    }

    #[func]
    fn set_start_time(&mut self, seconds: f64) {
        self.start_time = seconds;
        super::place_again(Member::Window, self);
    }

    #[func]
    fn set_end_time(&mut self, seconds: f64) {
        self.end_time = seconds;
        super::place_again(Member::Window, self);
    }

    #[func]
    fn set_start_marker(&mut self, marker: StringName) {
        self.start_marker = marker;
        super::list_again(self);
        super::place_again(Member::Window, self);
    }

    #[func]
    fn set_end_marker(&mut self, marker: StringName) {
        self.end_marker = marker;
        super::list_again(self);
        super::place_again(Member::Window, self);
    }

    #[func]
    fn set_trace(&mut self, trace: Link<MeleeTrace>) {
        self.trace = trace;
        super::list_again(self);
        super::place_again(Member::Window, self);
    }

    #[func]
    fn set_socket_ids(&mut self, ids: PackedStringArray) {
        self.socket_ids.set(ids);
        super::place_again(Member::Window, self);
    }
}

impl MeleeTraceWindow {
    pub fn clip_settings(&self) -> ClipSettings {
        ClipSettings::new(
            self.animation_mixer,
            &self.animation,
            [self.start_time, self.end_time],
            [&self.start_marker, &self.end_marker],
        )
    }

    pub fn socket_id_list(&self) -> Vec<String> {
        to_strings(&self.socket_ids.0)
    }

    pub fn attack(this: &Gd<Self>) -> Attack {
        let window = this.bind();
        report::blank_slots(this, "socket_ids", &window.socket_ids.0);
        report::blank_slots(this, "extra_damage_tags", &window.extra_damage_tags.0);
        Attack {
            window: Some(this.instance_id()),
            socket_ids: window.socket_id_list(),
            config: window.damage_config.0.clone().map(HeldConfig::new),
            loose_damage: None,
            extra_tags: to_strings(&window.extra_damage_tags.0),
            draw: window.enable_debug_draw.0,
        }
    }
}
