use godot::prelude::*;

use crate::ids::Link;

/// What came of one contact between a blade and a collider, and why.
///
/// A swing has these in [member MeleeSwing.explanations] if [member MeleeTrace.explain_swings] or
/// [method MeleeDebug.is_explaining] is on.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct MeleeExplanation {
    /// One of the `REASON_` constants.
    #[var(no_set)]
    pub reason: i32,

    /// The outcome and its cause, as the log gives them.
    #[var(no_set)]
    pub text: GString,

    /// The hook whose answer overruled the default, such as `_classify_contact`. Empty if none did.
    #[var(no_set)]
    pub hook: StringName,

    /// The body or area that was touched. Null once it has been freed, or if it has no node.
    #[var(no_set)]
    pub collider: Link<Node>,

    /// The collider's path when it was touched.
    #[var(no_set)]
    pub collider_path: GString,

    /// The character or prop that the collider belongs to. Null for scenery.
    #[var(no_set)]
    pub target: Link<Node>,

    /// For [constant REASON_BEHIND_WALL], the scenery that was in the way.
    #[var(no_set)]
    pub wall: Link<Node>,

    /// Which of the collider's shapes was touched.
    #[var(no_set)]
    pub shape_index: i32,

    /// The [member MeleeSocket.id] that touched it. Empty for an instant strike.
    #[var(no_set)]
    pub socket_id: StringName,

    /// The point of contact, on the collider's surface.
    #[var(no_set)]
    pub position: Vector3,

    /// Out of the collider's surface.
    #[var(no_set)]
    pub normal: Vector3,

    /// Seconds from the swing's opening to this contact.
    #[var(no_set)]
    pub time: f64,
}

#[godot_api]
impl MeleeExplanation {
    /// A live target was hit.
    #[constant]
    pub const REASON_HIT: i32 = 0;
    /// A character that takes no damage just now was hit.
    #[constant]
    pub const REASON_HIT_INERT: i32 = 1;
    /// Scenery was hit.
    #[constant]
    pub const REASON_HIT_SCENERY: i32 = 2;
    /// Scenery was hit, and that ended the swing.
    #[constant]
    pub const REASON_BLOCKED: i32 = 3;
    /// Follows a hit that was not recorded, so that the swing may hit that target again.
    #[constant]
    pub const REASON_NOT_SPENT: i32 = 4;
    /// It was reported by [signal MeleeTrace.melee_sensed].
    #[constant]
    pub const REASON_SENSED: i32 = 5;
    /// None of its layers is in [member MeleeTraceFilter.collision_mask].
    #[constant]
    pub const REASON_OUTSIDE_MASK: i32 = 6;
    /// It is in the group `melee_ignore`, is an ignored actor, is being freed, or carries the wielder.
    #[constant]
    pub const REASON_IGNORED: i32 = 7;
    /// [member MeleeTrace.team_filter] rules its target out.
    #[constant]
    pub const REASON_TEAM: i32 = 8;
    /// It takes no blows: an area that is no hurtbox, equipment, or a body that is struck on its hurtboxes.
    #[constant]
    pub const REASON_TRIGGER: i32 = 9;
    /// Its target holds one of [member MeleeTrace.pass_through_tags].
    #[constant]
    pub const REASON_INTANGIBLE: i32 = 10;
    /// `_classify_contact` dropped it.
    #[constant]
    pub const REASON_DROPPED: i32 = 11;
    /// The swing has hit its target already, or has sensed it.
    #[constant]
    pub const REASON_ALREADY_HIT: i32 = 12;
    /// The swing has hit as many targets as it may.
    #[constant]
    pub const REASON_TARGET_LIMIT: i32 = 13;
    /// Static scenery stands between it and the wielder. See [member wall].
    #[constant]
    pub const REASON_BEHIND_WALL: i32 = 14;
    /// A script freed it, ignored it or changed its layers earlier in the same step.
    #[constant]
    pub const REASON_GONE: i32 = 15;
    /// A script removed the socket earlier in the same step.
    #[constant]
    pub const REASON_SOCKET_GONE: i32 = 16;
    /// The swing was blocked or stopped earlier in the same step.
    #[constant]
    pub const REASON_SWING_ENDED: i32 = 17;
    /// It is scenery, which [method MeleeTrace.strike_arc] does not strike.
    #[constant]
    pub const REASON_ARC_SCENERY: i32 = 18;
    /// The sweep never came to it, and no rule says why.
    #[constant]
    pub const REASON_UNSEEN: i32 = 19;
}
