//! Finds the mixers and the clip times that a window's settings mean.

use std::rc::Rc;

use godot::classes::{Animation, AnimationMixer};
use godot::prelude::*;
use melee_core::rules::tags::same_name;
use melee_core::timing::ClipRange;

use super::Clip;
use crate::ids::{Link, key_of};
use crate::{report, scene};

/// The settings that both kinds of window have.
pub struct ClipSettings {
    mixer: Option<Gd<AnimationMixer>>,
    pub animation: String,
    times: [f64; 2],
    pub markers: [String; 2],
}

/// A window's ranges under one mixer.
#[derive(Clone)]
pub struct Binding {
    pub mixer: InstanceId,
    pub ranges: Vec<ClipRange>,
    /// The ranges come from method keys, which the mixer will also call.
    pub keyed: bool,
    /// The clips whose editing could change the ranges.
    pub read_from: Vec<Rc<Clip>>,
}

impl PartialEq for Binding {
    fn eq(&self, other: &Self) -> bool {
        (self.mixer, &self.ranges, self.keyed) == (other.mixer, &other.ranges, other.keyed)
    }
}

impl ClipSettings {
    pub fn new(
        mixer: Link<AnimationMixer>,
        animation: &StringName,
        times: [f64; 2],
        markers: [&StringName; 2],
    ) -> Self {
        Self {
            mixer: mixer.get(),
            animation: animation.to_string(),
            times,
            markers: markers.map(StringName::to_string),
        }
    }

    pub fn mixers(&self, character: &Gd<Node>) -> Vec<Gd<AnimationMixer>> {
        self.mixer.clone().map_or_else(|| scene::parts_of(character), |mixer| vec![mixer])
    }

    /// The clip that it names, whatever its times, and a mixer that has it.
    pub fn clip(&self, character: &Gd<Node>) -> Option<(Gd<AnimationMixer>, Gd<Animation>)> {
        let with_clip = |mixer| find_clip(&mixer, &self.animation).map(|clip| (mixer, clip));
        self.mixers(character).into_iter().find_map(with_clip)
    }

    /// Every mixer of `character` that has the clip is followed, since which one is active may
    /// change. None, with a message, if the settings lead nowhere.
    pub fn bind(
        &self,
        window: &Gd<Node>,
        character: &Gd<Node>,
        was_bound: bool,
    ) -> Option<Vec<Binding>> {
        let mixers = self.mixers(character);
        if mixers.is_empty() && was_bound {
            // Its model has been freed, or is being swapped. That is no mistake.
            return None;
        }
        let keyed = self.animation.trim().is_empty();
        let mut bindings = Vec::new();
        for mixer in &mixers {
            let mut read_from = Vec::new();
            let ranges = if keyed {
                keyed_ranges(window, mixer, &mut read_from)
            } else {
                let Some(clip) = find_clip(mixer, &self.animation) else { continue };
                read_from.push(Clip::of(&clip));
                vec![self.range_in(window, &clip)?]
            };
            bindings.push(Binding { mixer: mixer.instance_id(), ranges, keyed, read_from });
        }
        if bindings.is_empty() && !keyed {
            let mut clips: Vec<_> =
                mixers.iter().flat_map(|mixer| mixer.get_animation_list().to_vec()).collect();
            clips.sort();
            clips.dedup();
            let (name, clips) = (&self.animation, report::listed(clips));
            report::fault(
                window,
                format_args!(
                    "no AnimationPlayer or AnimationTree of its character has a clip called \
                     \"{name}\", so it never opens. Set `animation` to a clip that there is \
                     ({clips}), or set `animation_mixer`."
                ),
            );
            return None;
        }
        Some(bindings)
    }

    fn range_in(&self, window: &Gd<Node>, clip: &Gd<Animation>) -> Option<ClipRange> {
        let (start, end) = (self.edge(window, clip, 0)?, self.edge(window, clip, 1)?);
        let (name, length) = (&self.animation, clip.get_length());
        if start >= end {
            report::fault(
                window,
                format_args!(
                    "ends at {end} s, which is not after its start at {start} s, so it never \
                     opens. Set `end_time` (or `end_marker`) later than `start_time`."
                ),
            );
        } else if start >= length.into() {
            report::fault(
                window,
                format_args!(
                    "starts at {start} s, but \"{name}\" is only {length} s long, so it never \
                     opens. Set `start_time` in seconds, within the clip."
                ),
            );
        } else {
            return Some(ClipRange { clip: key_of(clip.instance_id()), start, end });
        }
        None
    }

    fn edge(&self, window: &Gd<Node>, clip: &Gd<Animation>, end: usize) -> Option<f64> {
        let (which, time, marker) = (["start", "end"][end], self.times[end], &self.markers[end]);
        if marker.trim().is_empty() {
            let usable = time.is_finite() && time >= 0.0;
            if !usable {
                report::fault(
                    window,
                    format_args!(
                        "`{which}_time` is {time}, so it never opens. Set it to a time in the \
                         clip, in seconds."
                    ),
                );
            }
            return usable.then_some(time);
        }
        let markers = clip.get_marker_names().to_vec();
        let found = closest(&markers, marker, |name| name);
        if found.is_none() {
            let (name, markers) = (&self.animation, report::listed(&markers));
            report::fault(
                window,
                format_args!(
                    "\"{name}\" has no marker called \"{marker}\", so it never opens. Set \
                     `{which}_marker` to a marker that it has ({markers})."
                ),
            );
        }
        found.map(|name| clip.get_marker_time(&StringName::from(name)))
    }
}

/// The name that is `wanted`, or else one whose `part` is but for case and spaces.
fn closest<'a>(names: &'a [GString], wanted: &str, part: fn(&str) -> &str) -> Option<&'a GString> {
    let loosely = || names.iter().find(|name| same_name(part(&name.to_string()), wanted));
    names.iter().find(|name| **name == wanted).or_else(loosely)
}

fn find_clip(mixer: &Gd<AnimationMixer>, name: &str) -> Option<Gd<Animation>> {
    if mixer.has_animation(name) {
        return mixer.get_animation(name);
    }
    let names = mixer.get_animation_list().to_vec();
    let without_library =
        || closest(&names, name, |full| full.split_once('/').map_or(full, |(_, clip)| clip));
    mixer.get_animation(&StringName::from(
        closest(&names, name, |full| full).or_else(without_library)?,
    ))
}

fn keyed_ranges(
    window: &Gd<Node>,
    mixer: &Gd<AnimationMixer>,
    read_from: &mut Vec<Rc<Clip>>,
) -> Vec<ClipRange> {
    let Some(root) = mixer.get_node_or_null(&mixer.get_root_node()) else { return Vec::new() };
    let mut ranges: Vec<ClipRange> = Vec::new();
    for name in mixer.get_animation_list().as_slice() {
        let Some(animation) = mixer.get_animation(&StringName::from(name)) else { continue };
        let clip = key_of(animation.instance_id());
        if ranges.iter().any(|range| range.clip == clip) {
            continue;
        }
        let mut keys = Vec::new();
        let tracks = Clip::of(&animation);
        read_from.push(tracks.clone());
        for &track in tracks.method_tracks(&animation) {
            if root.get_node_or_null(&animation.track_get_path(track)).as_ref() == Some(window) {
                keys.extend((0..animation.track_get_key_count(track)).filter_map(|key| {
                    let method = animation.method_track_get_name(track, key);
                    let opens = method == "open";
                    (opens || method == "close")
                        .then(|| (animation.track_get_key_time(track, key), opens))
                }));
            }
        }
        keys.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let ends =
            keys.iter().skip(1).map(|(time, _)| *time).chain([animation.get_length().into()]);
        let spans = keys.iter().zip(ends).filter(|((_, opens), _)| *opens);
        ranges.extend(spans.map(|(&(start, _), end)| ClipRange { clip, start, end }));
    }
    ranges
}
