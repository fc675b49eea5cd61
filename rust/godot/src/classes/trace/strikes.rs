use std::cell::RefCell;

use godot::prelude::*;
use melee_core::geometry::{Blade, Sector};
use melee_core::math::Vec3;
use melee_core::trace::Strike;

use super::MeleeTrace;
use crate::classes::{DamageConfig, HeldConfig, MeleeSwing};
use crate::convert::{to_strings, to_vec};
use crate::ids::Link;
use crate::report;
use crate::runtime::{self, Attack};

thread_local! {
    /// The traces whose `strike_` methods have been called and have not returned.
    static STRIKING: RefCell<Vec<InstanceId>> = const { RefCell::new(Vec::new()) };
}

#[godot_api(secondary)]
impl MeleeTrace {
    /// Strikes the first target on the line from `from` to `to`, by the same rules as a swing.
    /// Called in the physics step, the swing that it returns already holds its hits. Called at any
    /// other time, or from a hit's handler, it lands at the end of the next step or of this one.
    #[func(gd_self)]
    fn strike_line(
        this: Gd<Self>,
        from: Vector3,
        to: Vector3,
        #[opt(default = Link::default())] damage_config: Link<DamageConfig>,
        #[opt(default = &PackedStringArray::new())] extra_damage_tags: PackedStringArray,
        #[opt(default = 0.0)] radius: f64,
    ) -> Option<Gd<MeleeSwing>> {
        let call =
            StrikeCall { trace: this, method: "strike_line", damage_config, extra_damage_tags };
        let (from, to) = (call.point("from", from)?, call.point("to", to)?);
        call.land(Strike::Thrust {
            blade: Blade::sphere(from, call.length("radius", radius)?),
            travel: to - from,
        })
    }

    /// Strikes everything that a box of `size` meets as it moves from `from` to `to`, upright and
    /// with its depth along the way. See [method strike_line] for when it lands.
    #[func(gd_self)]
    fn strike_box(
        this: Gd<Self>,
        from: Vector3,
        to: Vector3,
        size: Vector3,
        #[opt(default = Link::default())] damage_config: Link<DamageConfig>,
        #[opt(default = &PackedStringArray::new())] extra_damage_tags: PackedStringArray,
    ) -> Option<Gd<MeleeSwing>> {
        let call =
            StrikeCall { trace: this, method: "strike_box", damage_config, extra_damage_tags };
        let (from, to, half) =
            (call.point("from", from)?, call.point("to", to)?, call.point("size", size)? / 2.0);
        call.length("size", half.min_element() * 2.0)?;
        let forward = (to - from).normalize_or(Vec3::NEG_Z);
        let right = forward.cross(Vec3::Y).normalize_or(Vec3::X);
        let blade =
            Blade::cuboid(from, [forward * half.z, right * half.x, right.cross(forward) * half.y]);
        call.land(Strike::Thrust { blade, travel: to - from })
    }

    /// Strikes every target within `range` of `origin` and inside a cone round `forward` that is
    /// `angle_degrees` wide, up to 360. Each is struck at its point nearest the cone's axis, so an
    /// arc that is aimed at a head hits the head. See [method strike_line] for when it lands.
    #[func(gd_self)]
    #[expect(
        clippy::too_many_arguments,
        reason = "GDScript has no other way to take optional values"
    )]
    fn strike_arc(
        this: Gd<Self>,
        origin: Vector3,
        forward: Vector3,
        range: f64,
        angle_degrees: f64,
        #[opt(default = true)] line_of_sight: bool,
        #[opt(default = Link::default())] damage_config: Link<DamageConfig>,
        #[opt(default = &PackedStringArray::new())] extra_damage_tags: PackedStringArray,
    ) -> Option<Gd<MeleeSwing>> {
        let call =
            StrikeCall { trace: this, method: "strike_arc", damage_config, extra_damage_tags };
        let forward = call.point("forward", forward)?;
        let sector = Sector {
            origin: call.point("origin", origin)?,
            forward: forward
                .try_normalize()
                .or_else(|| call.refuse("forward", forward, "a direction"))?,
            range: call.length("range", range)?,
            half_angle: call.length("angle_degrees", angle_degrees)?.min(360.0).to_radians() / 2.0,
        };
        call.land(Strike::Arc { sector, line_of_sight })
    }
}

impl MeleeTrace {
    /// A victim may free the wielder before a strike returns, and godot-rust forbids deleting an
    /// object during a call to it. The trace still leaves the tree at once, which ends the strike.
    pub(super) fn outlive_strike(&mut self) {
        if STRIKING.with_borrow(|traces| traces.iter().any(|id| *id == self.base().instance_id())) {
            let mut node = self.base_mut();
            node.cancel_free();
            node.queue_free();
        }
    }
}

/// Metres past which a strike's numbers are a mistake, and more than a physics engine can take.
const FARTHEST: f64 = 1e6;

struct StrikeCall {
    trace: Gd<MeleeTrace>,
    method: &'static str,
    damage_config: Link<DamageConfig>,
    extra_damage_tags: PackedStringArray,
}

impl StrikeCall {
    fn point(&self, name: &str, value: Vector3) -> Option<Vec3> {
        let point = Some(to_vec(value)).filter(|point| point.length() <= FARTHEST);
        point.or_else(|| self.refuse(name, value, "finite numbers, of at most a million"))
    }

    fn length(&self, name: &str, value: f64) -> Option<f64> {
        Some(value)
            .filter(|value| (0.0..=FARTHEST).contains(value))
            .or_else(|| self.refuse(name, value, "a number from 0 to a million"))
    }

    fn refuse<T>(&self, name: &str, value: impl std::fmt::Display, wanted: &str) -> Option<T> {
        report::fault(
            &self.trace,
            format_args!(
                "`{}` was given {value} for `{name}`, so it struck nothing. Pass {wanted}.",
                self.method
            ),
        );
        None
    }

    fn land(&self, strike: Strike) -> Option<Gd<MeleeSwing>> {
        let attack = Attack {
            config: self.damage_config.get().map(HeldConfig::new),
            extra_tags: to_strings(&self.extra_damage_tags),
            ..Attack::default()
        };
        let fighter = MeleeTrace::needed_fighter(&self.trace, self.method)?;
        STRIKING.with_borrow_mut(|traces| traces.push(fighter.trace_id));
        let swing = runtime::strike(fighter, strike, attack, self.method == "strike_line");
        STRIKING.with_borrow_mut(Vec::pop);
        swing
    }
}
