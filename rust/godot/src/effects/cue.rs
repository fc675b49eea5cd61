//! Sparks and sounds at the impact.

use std::cell::RefCell;

use godot::classes::{AudioStreamPlayer3D, Viewport};
use godot::prelude::*;
use melee_core::rules::cue_variant;

use crate::classes::{
    EffectKind, HitEffect, MeleeCue, MeleeCueLibrary, MeleeEffectContext, MeleeSurfaceSet,
};
use crate::names::name;
use crate::{ids, report, script};

thread_local! {
    /// Each node that a cue made, and the game seconds that it has left.
    static PLAYING: RefCell<Vec<(InstanceId, f64)>> = RefCell::default();
}

pub fn clear() {
    PLAYING.take();
}

pub(super) fn find_surface(effect: &Gd<HitEffect>, context: &Gd<MeleeEffectContext>) {
    let (surfaces, collider) = { (effect.bind().surface_set.clone(), context.bind().collider()) };
    if let (Some(surfaces), Some(collider)) = (surfaces, collider) {
        context.clone().bind_mut().surface = MeleeSurfaceSet::surface_of(&surfaces, &collider);
    }
}

/// Fills in the tag of the cue that will play on the context's surface.
pub fn resolve(effect: &Gd<HitEffect>, context: &Gd<MeleeEffectContext>) {
    if HitEffect::effect_kind(effect) == EffectKind::Cue {
        let tag = find(effect, context).map_or_else(
            || asked_tag(effect, context).as_str().into(),
            |cue| cue.bind().tag.clone(),
        );
        context.clone().bind_mut().cue_tag = tag;
    }
}

fn asked_tag(effect: &Gd<HitEffect>, context: &Gd<MeleeEffectContext>) -> String {
    let sent = context.bind().sent.as_ref().map(|sent| sent.cue_tag.clone());
    sent.unwrap_or_else(|| effect.bind().cue_tag.to_string())
}

fn find(effect: &Gd<HitEffect>, context: &Gd<MeleeEffectContext>) -> Option<Gd<MeleeCue>> {
    let surface = context.bind().surface.to_string();
    find_for(effect, &asked_tag(effect, context), &surface)
}

pub(super) fn lifetime_of(cue: &Gd<MeleeCue>) -> f64 {
    let lifetime = cue.bind().lifetime;
    report::amount(cue, "lifetime", lifetime, MeleeCue::LIFETIME)
}

pub(super) fn find_for(effect: &Gd<HitEffect>, tag: &str, surface: &str) -> Option<Gd<MeleeCue>> {
    let library = effect.bind().cue_library.clone()?;
    let (cues, tags) = MeleeCueLibrary::tagged(&library);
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
    let (Some(cue), Some(viewport)) = (find(effect, context), viewport_of(context)) else { return };
    let (scene, sound) = { (cue.bind().scene.clone(), cue.bind().sound.clone()) };
    let lifetime = lifetime_of(&cue);
    let place = placement(&context.bind());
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
fn viewport_of(context: &Gd<MeleeEffectContext>) -> Option<Gd<Viewport>> {
    let context = context.bind();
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
