use godot::classes::AnimationMixer;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use crate::animation::ClipSettings;
use crate::editor;
use crate::ids::Link;
use crate::runtime::roster::Member;
use crate::runtime::{tag_windows, window_calls};

/// Gives its character state tags over a span of a clip: a dodge's invincible frames.
///
/// It is timed as a [MeleeTraceWindow] is, and belongs to the character that it is under.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct MeleeTagWindow {
    /// Held while the window is open. Swings pass through `state.intangible`.
    #[export]
    #[init(val = PackedStringArray::from(["state.intangible".into()]))]
    pub state_tags: PackedStringArray,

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

    /// The mixer that plays [member animation]. If unset, whichever of the character's has that clip.
    #[export_group(name = "Overrides")]
    #[export]
    #[var(set)]
    animation_mixer: Link<AnimationMixer>,

    base: Base<Node>,
}

#[godot_api]
impl INode for MeleeTagWindow {
    fn on_notification(&mut self, what: NodeNotification) {
        super::track_membership(Member::TagWindow, self, what);
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        editor::hints::for_window(self, || self.clip_settings(), property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        editor::warnings::of(&self.to_gd().upcast())
    }
}

#[godot_api]
impl MeleeTagWindow {
    /// Opens the window.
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
        tag_windows::is_open(self.base().instance_id())
    }

    #[func]
    fn set_animation_mixer(&mut self, mixer: Link<AnimationMixer>) {
        self.animation_mixer = mixer;
        super::list_again(self);
        super::place_again(Member::TagWindow, self);
    }

    #[func]
    fn set_animation(&mut self, clip: StringName) {
        self.animation = clip;
        super::list_again(self);
        super::place_again(Member::TagWindow, self);
    }

    #[func]
    fn set_start_time(&mut self, seconds: f64) {
        self.start_time = seconds;
        super::place_again(Member::TagWindow, self);
    }

    #[func]
    fn set_end_time(&mut self, seconds: f64) {
        self.end_time = seconds;
        super::place_again(Member::TagWindow, self);
    }

    #[func]
    fn set_start_marker(&mut self, marker: StringName) {
        self.start_marker = marker;
        super::list_again(self);
        super::place_again(Member::TagWindow, self);
    }

    #[func]
    fn set_end_marker(&mut self, marker: StringName) {
        self.end_marker = marker;
        super::list_again(self);
        super::place_again(Member::TagWindow, self);
    }
}

impl MeleeTagWindow {
    pub fn clip_settings(&self) -> ClipSettings {
        ClipSettings::new(
            self.animation_mixer,
            &self.animation,
            [self.start_time, self.end_time],
            [&self.start_marker, &self.end_marker],
        )
    }
}
