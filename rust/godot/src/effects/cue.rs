//! Sparks and sounds at the impact.

use std::cell::RefCell;

use godot::classes::{AudioStreamPlayer3D, Viewport};
use godot::prelude::*;
use melee_core::rules::cue_variant;

use crate::classes::{HitEffect, MeleeCue, MeleeCueLibrary, MeleeEffectContext};
use crate::names::name;
use crate::{ids, report, script};

thread_local! {
    /// Each node that a cue made, and the game seconds that it has left.
    static PLAYING: RefCell<Vec<(InstanceId, f64)>> = RefCell::default();
}

pub fn clear() {
    PLAYING.take();
}

/// Fills in the tag of the cue that will play on the context's surface.
pub fn resolve(effect: &Gd<HitEffect>, context: &mut MeleeEffectContext) {
    let (asked, cue) = find(effect, context);
    context.cue_tag = cue.map_or_else(|| asked.as_str().into(), |cue| cue.bind().tag.clone());
}

/// The tag that is asked for, and the library's cue for it.
fn find(effect: &Gd<HitEffect>, context: &MeleeEffectContext) -> (String, Option<Gd<MeleeCue>>) {
    let HitEffect { cue_tag, cue_library, .. } = &*effect.bind();
    let tag =
        context.sent.as_ref().map_or_else(|| cue_tag.to_string(), |sent| sent.cue_tag.clone());
    let find = |library| find_in(library, effect, &tag, &context.surface.to_string());
    let cue = cue_library.as_ref().and_then(find);
    (tag, cue)
}

pub(super) fn lifetime_of(cue: &Gd<MeleeCue>) -> f64 {
    let lifetime = cue.bind().lifetime;
    report::amount(cue, "lifetime", lifetime, MeleeCue::LIFETIME)
}

pub(super) fn find_in(
    library: &Gd<MeleeCueLibrary>,
    effect: &Gd<HitEffect>,
    tag: &str,
    surface: &str,
) -> Option<Gd<MeleeCue>> {
    let (cues, tags) = MeleeCueLibrary::tagged(library);
    let found = cue_variant(&tags, tag, surface);
    if found.is_none() {
        report::fault(
            effect,
            format_args!(
                "plays the cue \"{tag}\", which its `cue_library` does not have, so nothing is \
                 seen or heard. Set `cue_tag` to a cue that it has ({}), or add one.",
                report::listed(&tags)
            ),
        );
    }
    cues.into_iter().nth(found?)
}

pub(super) fn play(effect: &Gd<HitEffect>, context: &Gd<MeleeEffectContext>) {
    let facts = context.bind();
    let Some(cue) = find(effect, &facts).1 else { return };
    let Some(viewport) = viewport_of(&facts) else { return };
    let place = placement(&facts);
    drop(facts);
    let (scene, sound) = {
        let cue = cue.bind();
        (cue.scene.clone(), cue.sound.clone())
    };
    let lifetime = lifetime_of(&cue);
    let speaker = sound.map(|sound| {
        let mut speaker = AudioStreamPlayer3D::new_alloc();
        speaker.set_stream(&sound);
        speaker.set_autoplay(true);
        speaker.upcast::<Node>()
    });
    let shown = scene.filter(|scene| scene.can_instantiate()).and_then(|scene| scene.instantiate());
    for node in speaker.into_iter().chain(shown) {
        PLAYING.with_borrow_mut(|playing| playing.push((node.instance_id(), lifetime)));
        if let Some(mut spatial) = ids::cast::<Node3D>(&node) {
            let own = spatial.get_transform();
            spatial.set_transform(place * own);
        }
        if viewport.is_instance_valid() {
            viewport.clone().add_child(&node);
        }
        if node.is_instance_valid() && node.has_method(&name("_on_melee_cue")) {
            script::call(
                &node,
                &name("_on_melee_cue"),
                &[context.to_variant()],
                "(context: MeleeEffectContext)",
            );
        }
    }
}

/// At the impact, with +Y along the normal.
fn placement(context: &MeleeEffectContext) -> Transform3D {
    use melee_core::math::{Quat, Vec3};
    let normal = crate::convert::to_vec(context.normal).normalize_or(Vec3::Y);
    let [x, y, z, w] = Quat::from_rotation_arc(Vec3::Y, normal).to_array().map(|part| part as f32);
    Transform3D::new(Basis::from_quaternion(Quaternion::new(x, y, z, w)), context.position)
}

/// The cue outlives both characters, so it goes in the viewport that they share.
fn viewport_of(context: &MeleeEffectContext) -> Option<Gd<Viewport>> {
    let stage = context.sent.as_ref().and_then(|sent| sent.stage.get());
    [context.attacker.get(), context.target.get(), context.collider(), stage]
        .into_iter()
        .flatten()
        .find_map(|node| node.get_viewport())
}

pub fn age(seconds: f64) {
    PLAYING.with_borrow_mut(|playing| {
        playing.retain_mut(|(node, left)| {
            *left -= seconds;
            if *left < 0.0 {
                ids::find::<Node>(*node).into_iter().for_each(|mut node| node.queue_free());
            }
            *left >= 0.0
        });
    });
}
