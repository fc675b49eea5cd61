//! The five steps of a hit that a script may take over, their defaults, and their helpers.

use godot::obj::NewGd;
use godot::prelude::*;
use melee_core::rules::{ContactClass, HitKind};

use super::MeleeTrace;
use crate::classes::{MeleeDamageInfo, MeleeDamageResult, MeleeHit, MeleeSwing};
use crate::ids::{Link, key_of};
use crate::runtime;
use crate::scene::{self, Role};
use crate::{net, report};

#[godot_api(secondary)]
#[allow(
    dead_code,
    reason = "the virtual methods declare the hooks to the editor, and are called by name"
)]
impl MeleeTrace {
    /// Override to say whether this machine sweeps for hits and deals their damage. Return a [bool].
    /// A machine that does not may still sweep for [member predict_hits].
    #[func(virtual, gd_self)]
    fn should_detect_hits(this: Gd<Self>) -> Variant {
        Self::default_should_detect_hits(this).to_variant()
    }

    /// Override to say what a contact is. Return [constant CONTACT_BODY], [constant CONTACT_SENSOR]
    /// or [constant CONTACT_DROP]. It is asked again on each step for as long as the contact lasts.
    #[func(virtual, gd_self)]
    fn classify_contact(this: Gd<Self>, hit: Gd<MeleeHit>) -> Variant {
        Self::default_classify_contact(this, Some(hit)).to_variant()
    }

    /// Override to sort a hit. Return one of [MeleeHit]'s `KIND_` constants.
    #[func(virtual, gd_self)]
    fn classify_hit(this: Gd<Self>, hit: Gd<MeleeHit>) -> Variant {
        Self::default_classify_hit(this, Some(hit)).to_variant()
    }

    /// Override to change the damage before it is sent. Return a [MeleeDamageInfo].
    #[func(virtual, gd_self)]
    fn build_damage_info(this: Gd<Self>, hit: Gd<MeleeHit>) -> Variant {
        Self::default_build_damage_info(this, Some(hit)).to_variant()
    }

    /// Override to choose which hits spend the swing, and call [method record_hit] for those.
    #[func(virtual, gd_self)]
    fn handle_damage_result(this: Gd<Self>, hit: Gd<MeleeHit>, result: Gd<MeleeDamageResult>) {
        Self::default_handle_damage_result(this, Some(hit), Some(result));
    }

    /// True on the multiplayer server, and in a game with no multiplayer.
    #[func(gd_self)]
    pub fn default_should_detect_hits(this: Gd<Self>) -> bool {
        net::has_authority(&this.upcast())
    }

    /// Drops a target that holds a pass-through tag, reports a sensor, drops a trigger, and hits the rest.
    #[func(gd_self)]
    fn default_classify_contact(this: Gd<Self>, hit: Option<Gd<MeleeHit>>) -> i32 {
        let hit = given(&this, "default_classify_contact", hit);
        let MeleeHit { target, tick, .. } = *hit.bind();
        let class = |role| Self::settings(&this).contact_class(role, target.get().as_ref(), tick);
        Self::role_of(&this, "default_classify_contact", &hit).map_or(ContactClass::Drop, class)
            as i32
    }

    /// Sorts by [member respect_can_be_damaged] and [member require_damageable_target].
    #[func(gd_self)]
    fn default_classify_hit(this: Gd<Self>, hit: Option<Gd<MeleeHit>>) -> i32 {
        let MeleeHit { collider, target, .. } = *given(&this, "default_classify_hit", hit).bind();
        MeleeHit::number_of(
            Self::settings(&this).hit_kind(collider.get().as_ref(), target.get().as_ref()),
        )
    }

    /// The damage of the swing's config, or else [member base_damage], with the swing's extra tags.
    #[func(gd_self)]
    fn default_build_damage_info(this: Gd<Self>, hit: Option<Gd<MeleeHit>>) -> Gd<MeleeDamageInfo> {
        MeleeDamageInfo::for_hit(&given(&this, "default_build_damage_info", hit))
    }

    /// Records the hit, unless the result has one of [member skip_record_tags].
    #[func(gd_self)]
    fn default_handle_damage_result(
        this: Gd<Self>,
        hit: Option<Gd<MeleeHit>>,
        result: Option<Gd<MeleeDamageResult>>,
    ) {
        let method = "default_handle_damage_result";
        let (hit, result) = (given(&this, method, hit), given(&this, method, result));
        let MeleeHit { collider, target, swing, .. } = hit.bind().clone();
        let swing = Self::live_swing(&this, method, Link::to(swing.as_ref()))
            .filter(|_| Self::settings(&this).records(&result));
        if let (Some(owner), Some(swing)) = (target.id().or(collider.id()), swing) {
            swing.record(key_of(owner), HitKind::Damageable);
        }
    }

    /// Whether `swing` may still land on `target`, which may be one of its colliders. `swing`
    /// defaults to the one that is landing a hit, or else the latest.
    #[func(gd_self)]
    fn can_hit_actor(
        this: Gd<Self>,
        target: Link<Node>,
        #[opt(default = Link::default())] swing: Link<MeleeSwing>,
    ) -> bool {
        let (owner, swing) =
            (Self::record_owner(&this, target), Self::live_swing(&this, "can_hit_actor", swing));
        owner.zip(swing).is_some_and(|(owner, swing)| swing.can_hit(owner, HitKind::Damageable))
    }

    /// Spends `swing` on `target`, as a hit would.
    #[func(gd_self)]
    fn record_hit(
        this: Gd<Self>,
        target: Link<Node>,
        #[opt(default = Link::default())] swing: Link<MeleeSwing>,
    ) {
        if let (Some(owner), Some(swing)) =
            (Self::record_owner(&this, target), Self::live_swing(&this, "record_hit", swing))
        {
            swing.record(owner, HitKind::Damageable);
        }
    }

    /// How many targets `swing` has been spent on, for damage that falls off across a cleave.
    #[func(gd_self)]
    fn get_targets_hit_this_window(
        this: Gd<Self>,
        #[opt(default = Link::default())] swing: Link<MeleeSwing>,
    ) -> i64 {
        Self::live_swing(&this, "get_targets_hit_this_window", swing)
            .map_or(0, |swing| swing.targets_hit() as i64)
    }

    /// Whether `target` holds one of [member pass_through_tags].
    #[func(gd_self)]
    fn is_pass_through_target(this: Gd<Self>, target: Link<Node>) -> bool {
        target.get().is_some_and(|node| {
            Self::settings(&this)
                .passes_through(&Self::target_of(&this, &node).unwrap_or(node), None)
        })
    }

    /// Whether the hit's collider takes no blows: an area that is no hurtbox, a piece of equipment,
    /// or the body of a target that is struck on its hurtboxes alone.
    #[func(gd_self)]
    fn is_trigger_contact(this: Gd<Self>, hit: Option<Gd<MeleeHit>>) -> bool {
        Self::role_of(&this, "is_trigger_contact", &given(&this, "is_trigger_contact", hit))
            .is_some_and(|role| role.trigger)
    }
}

impl MeleeTrace {
    fn role_of(this: &Gd<Self>, method: &str, hit: &Gd<MeleeHit>) -> Option<Role> {
        let collider = hit.bind().collider.get();
        collider.map_or(Some(Role::default()), |collider| {
            Self::fighter(this, method)?.role_of(&Self::settings(this), &collider)
        })
    }

    fn target_of(this: &Gd<Self>, node: &Gd<Node>) -> Option<Gd<Node>> {
        let wielder = this.bind().get_wielder().get().map(Gd::upcast);
        scene::target_of(node, wielder.as_ref(), &Self::settings(this).receivers)
    }

    /// A target that has been freed is still known by its id.
    fn record_owner(this: &Gd<Self>, node: Link<Node>) -> Option<u64> {
        let target = node.get().and_then(|node| Self::target_of(this, &node));
        target.map(|target| target.instance_id()).or(node.id()).map(key_of)
    }

    fn live_swing(
        this: &Gd<Self>,
        method: &str,
        swing: Link<MeleeSwing>,
    ) -> Option<std::rc::Rc<runtime::LiveSwing>> {
        Self::fighter(this, method)?.swing(swing.get().as_ref())
    }
}

/// An empty one, with a message, in place of null.
fn given<T: NewGd>(trace: &Gd<MeleeTrace>, method: &str, argument: Option<Gd<T>>) -> Gd<T> {
    argument.unwrap_or_else(|| {
        report::fault(
            trace,
            format_args!(
                "`{method}` was given null, so it judged an empty hit. Pass on what the hook was \
                 given."
            ),
        );
        T::new_gd()
    })
}
