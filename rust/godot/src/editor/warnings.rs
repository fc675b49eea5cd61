//! Configuration warnings: the game's own checks, with their messages collected instead of logged.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use godot::classes::{Area3D, EditorInterface};
use godot::prelude::*;
use melee_core::timing::ClipRange;

use super::members;
use crate::animation::ClipSettings;
use crate::classes::{
    DamageConfig, MeleeSocket, MeleeTagWindow, MeleeTarget, MeleeTrace, MeleeTraceWindow,
    TargetSettings,
};
use crate::convert::to_packed;
use crate::effects;
use crate::ids::{self, IdMap};
use crate::report::{self, Fault};
use crate::rig::SocketRig;
use crate::scene::{self, Receivers, Viewer};

/// Between two rounds of checks. A warning may hang on any node or resource, and few say that they
/// have changed.
const REST: Duration = Duration::from_millis(400);

/// The share of a frame that checks may take, so that a scene with hundreds of characters stays smooth.
const BUDGET: f64 = 0.1;

const LATER: &str = " A socket that a script adds is not known here.";

pub fn of(node: &Gd<Node>) -> PackedStringArray {
    if !node.is_inside_tree() {
        return PackedStringArray::new();
    }
    let mut messages: Vec<String> = Vec::new();
    for Fault { subject, message } in report::collect(|| check(node)).1 {
        let name = ids::find::<Object>(subject).map(|subject| report::name_of(&subject));
        let message = format!("{}: {message}", name.unwrap_or_default());
        messages.extend((!messages.contains(&message)).then_some(message));
    }
    to_packed(&messages)
}

fn check(node: &Gd<Node>) -> Option<()> {
    match_class! { node.clone(),
        socket @ MeleeSocket => check_socket(&socket),
        trace @ MeleeTrace => check_trace(&trace),
        window @ MeleeTraceWindow => check_window(&window),
        window @ MeleeTagWindow => {
            report::blank_slots(&window, "state_tags", &window.bind().state_tags);
            ranges_of(node, &window.bind().clip_settings()).map(drop)
        },
        target @ MeleeTarget => check_target(&target),
        _ => None,
    }
}

/// Runs `checks`, and keeps the faults of `node` alone, with `note` after each.
fn keep_own(node: &Gd<Node>, note: &str, checks: impl FnOnce()) {
    for fault in report::collect(checks).1 {
        if fault.subject == node.instance_id() {
            report::fault(node, fault.message + note);
        }
    }
}

/// A scene that is not spatial, such as a set of moves, finds its character where it is instanced.
fn is_in_part_scene(node: &Gd<Node>) -> bool {
    let root = node.get_tree().get_edited_scene_root();
    root.is_some_and(|root| !ids::is::<Node3D>(&root))
        && !scene::lineage(node).any(|above| ids::is::<Node3D>(&above))
}

fn check_socket(socket: &Gd<MeleeSocket>) -> Option<()> {
    MeleeSocket::form(socket);
    MeleeSocket::own_filter(socket);
    let node = socket.clone().upcast::<Node>();
    SocketRig::new(socket, &scene::wielder_above(&node).unwrap_or_else(|| socket.clone().upcast()));
    let may_hold = |trace: &Gd<MeleeTrace>| {
        members::wielder_of(trace)
            .is_some_and(|wielder| MeleeSocket::may_join(socket, trace.instance_id(), &wielder))
    };
    for understudy in
        members::all().into_iter().filter(may_hold).filter_map(|it| members::understudy(&it))
    {
        keep_own(&node, "", || understudy.check_opening(None));
    }
    Some(())
}

fn check_trace(trace: &Gd<MeleeTrace>) -> Option<()> {
    if !is_in_part_scene(&trace.clone().upcast()) {
        MeleeTrace::usable_wielder(trace);
    }
    MeleeTrace::settings(trace).default_config.map(|config| check_config(&config.resource))
}

fn check_window(window: &Gd<MeleeTraceWindow>) -> Option<()> {
    let node = window.clone().upcast::<Node>();
    MeleeTraceWindow::attack(window).config.inspect(|config| check_config(&config.resource));
    let ranges = ranges_of(&node, &window.bind().clip_settings());
    let understudy = members::understudy(&report::quietly(|| members::trace_of(window))?)?;
    let (_, known) = report::collect(|| MeleeTraceWindow::attack(window));
    for fault in report::collect(|| understudy.check_opening(Some(window))).1 {
        if fault.subject == node.instance_id() && known.iter().all(|it| it.message != fault.message)
        {
            report::fault(window, fault.message + LATER);
        }
    }
    let ranges = ranges?;
    for other in members::fellows_of(window) {
        let theirs =
            report::quietly(|| ranges_of(&other.clone().upcast(), &other.bind().clip_settings()));
        let cuts = |own: &ClipRange| {
            theirs.iter().flatten().any(|theirs| {
                let opens_first = theirs.start < own.start
                    || (theirs.start == own.start && window.is_greater_than(&other));
                theirs.clip == own.clip && opens_first && own.start < theirs.end
            })
        };
        if ranges.iter().any(cuts) {
            keep_own(&node, "", || understudy.check_overlap(&other, window));
        }
    }
    Some(())
}

/// The spans in which a window of either kind is open. None, with a fault, if it can never open.
pub(super) fn ranges_of(window: &Gd<Node>, settings: &ClipSettings) -> Option<Vec<ClipRange>> {
    let character = (!is_in_part_scene(window)).then(|| members::character_of(window))??;
    let bindings = settings.bind(window, &character, false)?;
    Some(bindings.into_iter().flat_map(|binding| binding.ranges).collect())
}

fn check_config(config: &Gd<DamageConfig>) {
    DamageConfig::terms(config);
    effects::check(config);
}

fn check_target(target: &Gd<MeleeTarget>) -> Option<()> {
    report::blank_slots(target, "state_tags", &target.bind().state_tags.0);
    TargetSettings::of(target).lists(None);
    let character = target.get_parent()?;
    let receivers = Receivers::new(Receivers::POINT_METHOD.into());
    let viewer = Viewer { wielder: None, receivers: &receivers, sense_groups: &[], ignored: &[] };
    scene::parts_of::<Area3D>(&character)
        .into_iter()
        .for_each(|it| _ = viewer.role_of(&it.upcast()));
    Some(())
}

/// Tells the scene dock when a node's warnings have changed.
#[derive(Default)]
pub(super) struct Watch {
    shown: IdMap<InstanceId, PackedStringArray>,
    pending: VecDeque<InstanceId>,
    rested_at: Option<Instant>,
}

impl Watch {
    pub fn update(&mut self, frame_seconds: f64) -> Option<()> {
        let (started, root) =
            (Instant::now(), EditorInterface::singleton().get_edited_scene_root()?);
        if self.pending.is_empty() && self.rested_at.is_none_or(|then| then < started) {
            self.shown.retain(|node, _| node.lookup_validity());
            self.pending = members::ids().into();
        }
        while let Some(id) =
            self.pending.pop_front_if(|_| started.elapsed().as_secs_f64() < BUDGET * frame_seconds)
        {
            self.rested_at = Some(started + REST);
            let Some(mut node) = ids::find::<Node>(id).filter(|node| is_in_dock(node, &root))
            else {
                continue;
            };
            let warnings = of(&node);
            if self.shown.insert(id, warnings.clone()) != Some(warnings) {
                node.update_configuration_warnings();
            }
        }
        Some(())
    }
}

fn is_in_dock(node: &Gd<Node>, root: &Gd<Node>) -> bool {
    let is_open = |owner: Gd<Node>| owner == *root || root.is_editable_instance(&owner);
    node == root || (root.is_ancestor_of(node) && node.get_owner().is_some_and(is_open))
}
