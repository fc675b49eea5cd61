use godot::builtin::AnyArray;
use godot::classes::CollisionObject3D;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use melee_core::rules::tags;

use super::{MeleeDamageInfo, MeleeDamageResult};
use crate::collections::Slots;
use crate::convert::{to_packed, to_strings};
use crate::ids;
use crate::runtime::{roster, settings_changed, states};
use crate::watched::{TARGETS, Watched};
use crate::{editor, report, scene};

type Fact<T> = Watched<T, TARGETS>;

/// Makes its parent a character, with a team, state tags and hurtboxes.
///
/// It is optional: a node with `take_damage(amount)` is a target without one. A wielder's gives the
/// team that its trace's [member MeleeTrace.team_filter] goes by.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct MeleeTarget {
    /// -1 is no team, which is neutral to everyone.
    #[export(range = (-1.0, 32.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = Watched(-1))]
    team: Fact<i32>,

    /// Teams that this character's swings treat as neutral rather than hostile.
    #[export]
    #[var(set)]
    excluded_teams: Fact<PackedInt32Array>,

    /// Tags that it holds until you take them away. See also [method has_state_tag].
    #[export]
    pub state_tags: Fact<PackedStringArray>,

    /// Turn this off on death. The body is then inert: it is struck, but is sent no damage.
    /// A static or rigid body with no team becomes scenery instead.
    #[export]
    #[var(set)]
    #[init(val = Watched(true))]
    can_be_damaged: Fact<bool>,

    /// If any are listed, it is struck on its hurtboxes alone.
    #[export]
    hurtboxes: Fact<Slots<CollisionObject3D>>,

    base: Base<Node>,
}

#[godot_api]
impl INode for MeleeTarget {
    fn on_notification(&mut self, what: NodeNotification) {
        let entered = what == NodeNotification::ENTER_TREE;
        if let Some(parent) = (entered || what == NodeNotification::EXIT_TREE)
            .then(|| self.base().get_parent())
            .flatten()
        {
            scene::note_melee_target(parent.instance_id(), self.to_gd(), entered);
            settings_changed();
            // One that enters with its whole character is there before any trace looks for it.
            if godot::init::is_editor_hint() {
                editor::members::track(self, what);
            } else if parent.is_node_ready() {
                roster::character_changed(&parent);
            }
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        editor::hints::for_tags(property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        editor::warnings::of(&self.to_gd().upcast())
    }
}

#[godot_api]
impl MeleeTarget {
    /// A blow has arrived. Fill in `result` with what it did.
    #[signal]
    fn damage_received(info: Gd<MeleeDamageInfo>, result: Gd<MeleeDamageResult>);

    /// A status effect gave it `tags` for `duration` seconds.
    #[signal]
    fn status_applied(tags: PackedStringArray, duration: f64);

    /// A status effect ran out.
    #[signal]
    fn status_expired(tags: PackedStringArray);

    /// An impulse effect reached a character that has no `apply_knockback(impulse)`.
    #[signal]
    fn knockback_received(impulse: Vector3);

    /// Whether it holds `tag` or one under it, from [member state_tags], a [MeleeTagWindow] or a status.
    #[func(gd_self)]
    fn has_state_tag(this: Gd<Self>, tag: GString) -> bool {
        tags::any_match(&to_strings(&Self::get_active_tags(this)), &[tag.to_string()])
    }

    /// Every tag that [method has_state_tag] looks at.
    #[func(gd_self)]
    fn get_active_tags(this: Gd<Self>) -> PackedStringArray {
        this.get_parent().map_or_else(
            || this.bind().state_tags.0.clone(),
            |parent| to_packed(&states::tags_of(&parent, None)),
        )
    }

    #[func]
    fn set_can_be_damaged(&mut self, can: bool) {
        self.can_be_damaged.set(can);
        settings_changed();
    }

    #[func]
    fn set_team(&mut self, team: i32) {
        self.team.set(team);
        settings_changed();
    }

    #[func]
    fn set_excluded_teams(&mut self, teams: PackedInt32Array) {
        self.excluded_teams.set(teams);
        settings_changed();
    }
}

/// A MeleeTarget's properties at one instant.
pub struct TargetSettings {
    node: Gd<MeleeTarget>,
    pub team: i32,
    pub excluded_teams: Vec<i32>,
    pub state_tags: Vec<String>,
    pub can_be_damaged: bool,
    /// The node's own array, which a script may add to.
    hurtboxes: AnyArray,
}

impl TargetSettings {
    pub fn of(node: &Gd<MeleeTarget>) -> Self {
        let target = node.bind();
        Self {
            node: node.clone(),
            team: target.team.0,
            excluded_teams: target.excluded_teams.0.to_vec(),
            state_tags: to_strings(&target.state_tags.0),
            can_be_damaged: target.can_be_damaged.0,
            hurtboxes: target.hurtboxes.0.shared(),
        }
    }

    /// Whether `hurtboxes` has `collider`. None if it lists nothing.
    pub fn lists(&self, collider: Option<&Gd<Node>>) -> Option<bool> {
        let slots = &self.hurtboxes;
        if slots.is_empty() {
            return None;
        }
        let has = |slot: Variant| slots.contains(&slot);
        let listed =
            collider.is_some_and(|it| ids::is::<CollisionObject3D>(it) && has(it.to_variant()));
        // Going through the slots, for each of a target's many hurtboxes, would cost more than the sweep.
        if listed && !has(Variant::nil()) {
            return Some(true);
        }
        let wanted = "an Area3D or a body";
        let filled =
            report::filled_slots::<_, CollisionObject3D>(&self.node, "hurtboxes", wanted, slots);
        (!filled.is_empty()).then_some(listed)
    }
}
