//! The classes that a game sees. Their `///` comments are the editor's help.

mod cue;
mod damage;
mod damage_config;
mod damage_info;
mod damage_result;
mod debug;
mod effect_context;
mod explanation;
mod filter;
mod hit;
mod hit_effect;
mod network;
mod socket;
mod surface_set;
mod swing;
mod tag_window;
mod target;
mod trace;
mod trace_window;

use godot::classes::notify::NodeNotification;
use godot::init::is_editor_hint;
use godot::obj::WithBaseField;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

pub use cue::{MeleeCue, MeleeCueLibrary};
pub use damage_config::{DamageConfig, HeldConfig, Terms};
pub use damage_info::MeleeDamageInfo;
pub use damage_result::MeleeDamageResult;
pub use effect_context::MeleeEffectContext;
pub use explanation::MeleeExplanation;
pub use filter::MeleeTraceFilter;
pub use hit::MeleeHit;
pub use hit_effect::{Audience, EffectKind, HitEffect, Plan};
pub use network::MeleeNetwork;
pub use socket::MeleeSocket;
pub use surface_set::MeleeSurfaceSet;
pub use swing::MeleeSwing;
pub use tag_window::MeleeTagWindow;
pub use target::{MeleeTarget, TargetSettings};
pub use trace::MeleeTrace;
pub use trace_window::MeleeTraceWindow;

use crate::editor;
use crate::runtime::roster::{self, Member};
use crate::runtime::window_calls;

/// Keeps the roster up to date. A script's `_ready` would replace a Rust one, but not a notification.
fn track_membership<T: WithBaseField>(member: Member, node: &T, what: NodeNotification) {
    // Not before the match: the first notification comes while the node is still being made.
    let id = || node.base().instance_id();
    match what {
        _ if is_editor_hint() => editor::members::track(node, what),
        NodeNotification::ENTER_TREE => roster::entered(member, id()),
        NodeNotification::EXIT_TREE => roster::left(member, id()),
        NodeNotification::RESET_PHYSICS_INTERPOLATION if member <= Member::Socket => {
            roster::existing(id())
                .or_else(|| roster::holder(id()))
                .inspect(|fighter| fighter.break_path());
        }
        NodeNotification::Unknown(window_calls::NOTIFICATION_PROCESSED) => window_calls::acquit(),
        _ => {}
    }
}

/// For a setter whose property decides where `node` belongs.
fn place_again<T: WithBaseField<Base: Inherits<Node>>>(member: Member, node: &T) {
    let base = node.base();
    let node = base.upcast_ref::<Node>();
    if node.is_inside_tree() && !is_editor_hint() {
        roster::changed(member, base.instance_id());
    }
}

/// For a setter whose property decides what the inspector shows or offers.
fn list_again<T: WithBaseField<Base: Inherits<Object>>>(object: &mut T) {
    if is_editor_hint() {
        object.base_mut().upcast_mut::<Object>().notify_property_list_changed();
    }
}

/// It is still saved, so that nothing is lost by trying another setting.
pub fn hide_unless(property: &mut PropertyInfo, applies: bool) {
    if !applies {
        without_usage(property, PropertyUsageFlags::EDITOR);
    }
}

fn without_usage(property: &mut PropertyInfo, usage: PropertyUsageFlags) {
    property.usage = PropertyUsageFlags::from_ord(property.usage.ord() & !usage.ord());
}
