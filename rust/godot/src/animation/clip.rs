//! What has been learned of a clip, shared by every character that plays it.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use godot::classes::Animation;
use godot::classes::animation::TrackType;
use godot::prelude::*;
use melee_core::motion::{Curve, Joint, Limb};

use super::channels::{Channel, Part, Trs};
use crate::ids::{self, IdMap};
use crate::script::Connection;

/// Rigs with different rests whose curves are kept for one bone. More than that bake their own.
const SHARED_RESTS: usize = 8;

/// Limbs that are kept for characters yet to come, when none is using them.
const UNUSED_LIMBS: usize = 8;

/// The tracks that move one node, or one bone of it.
pub struct Mover {
    /// As filters and the root motion setting name it.
    pub paths: Vec<NodePath>,
    bone: Option<String>,
    channels: Vec<Channel>,
    curves: RefCell<Vec<(Trs, Rc<Curve>)>>,
}

/// The movers under one node path.
type NodeMovers = (NodePath, Vec<Mover>);

pub struct Clip {
    id: InstanceId,
    edited: Arc<AtomicBool>,
    _watch: Connection,
    movers: OnceCell<Vec<NodeMovers>>,
    method_tracks: OnceCell<Vec<i32>>,
    limbs: RefCell<Vec<Rc<Limb>>>,
}

thread_local! {
    static CLIPS: RefCell<IdMap<InstanceId, Rc<Clip>>> = RefCell::default();
}

static ANY_EDITED: AtomicBool = AtomicBool::new(false);

pub fn clear() {
    CLIPS.take();
}

impl Clip {
    pub fn of(animation: &Gd<Animation>) -> Rc<Self> {
        let id = animation.instance_id();
        if let Some(clip) =
            CLIPS.with_borrow(|clips| clips.get(&id).filter(|clip| !clip.is_stale()).cloned())
        {
            return clip;
        }
        let edited = Arc::new(AtomicBool::new(false));
        let flag = edited.clone();
        let _watch = Connection::new(animation, "changed", move |_| {
            flag.store(true, Ordering::Relaxed);
            ANY_EDITED.store(true, Ordering::Relaxed);
        });
        let clip = Rc::new(Self {
            id,
            edited,
            _watch,
            movers: OnceCell::new(),
            method_tracks: OnceCell::new(),
            limbs: RefCell::default(),
        });
        CLIPS.with_borrow_mut(|clips| {
            crate::ids::drop_freed_when_full(clips);
            clips.insert(id, clip.clone())
        });
        clip
    }

    /// Whether any clip has been edited since this was last asked.
    pub fn take_edits() -> bool {
        ANY_EDITED.swap(false, Ordering::Relaxed)
    }

    /// Whether no socket has asked what it moves.
    pub fn is_new(&self) -> bool {
        self.movers.get().is_none()
    }

    pub fn is_stale(&self) -> bool {
        self.edited.load(Ordering::Relaxed)
    }

    pub fn method_tracks(&self, animation: &Gd<Animation>) -> &[i32] {
        self.method_tracks.get_or_init(|| {
            enabled_tracks(animation)
                .filter(|&track| animation.track_get_type(track) == TrackType::METHOD)
                .collect()
        })
    }

    /// None if it moves none of `joints`.
    pub fn limb(&self, joints: Vec<Joint>) -> Option<Rc<Limb>> {
        let mut limbs = self.limbs.borrow_mut();
        limbs.iter().find(|limb| limb.joints() == joints).cloned().or_else(|| {
            if limbs.len() >= UNUSED_LIMBS {
                limbs.retain(|limb| Rc::strong_count(limb) > 1);
            }
            let limb = Rc::new(Limb::bake(joints)?);
            limbs.push(limb.clone());
            Some(limb)
        })
    }

    /// What moves each of `parts` when a mixer whose root node is `root` plays it.
    pub fn movers_of(&self, root: &Gd<Node>, parts: &[Part]) -> Vec<Option<&Mover>> {
        let mut found = vec![None; parts.len()];
        let Some(animation) = ids::find::<Animation>(self.id) else { return found };
        for (path, movers) in self.movers.get_or_init(|| index(&animation)) {
            let Some(node) = root.get_node_or_null(path).map(|node| node.instance_id()) else {
                continue;
            };
            for (slot, part) in found.iter_mut().zip(parts) {
                let bone = match part {
                    Part::Node(own) if own.instance_id() == node => None,
                    Part::Bone(own, bone) if own.instance_id() == node => {
                        Some(own.get_bone_name(*bone).to_string())
                    }
                    _ => continue,
                };
                *slot = slot.or(movers.iter().find(|mover| mover.bone == bone));
            }
        }
        found
    }
}

impl Mover {
    pub fn curve(&self, animation: &Gd<Animation>, part: &Part) -> Rc<Curve> {
        let (rest, mut curves) = (Trs::of(part), self.curves.borrow_mut());
        if let Some((_, curve)) = curves.iter().find(|(known, _)| *known == rest) {
            return curve.clone();
        }
        let curve = Rc::new(rest.bake(animation, &self.channels));
        if curves.len() < SHARED_RESTS {
            curves.push((rest, curve.clone()));
        }
        curve
    }
}

fn enabled_tracks(animation: &Gd<Animation>) -> impl Iterator<Item = i32> {
    (0..animation.get_track_count()).filter(|&track| animation.track_is_enabled(track))
}

fn index(animation: &Gd<Animation>) -> Vec<NodeMovers> {
    let mut nodes: Vec<(String, Vec<Mover>)> = Vec::new();
    for track in enabled_tracks(animation).filter(|&track| animation.track_get_key_count(track) > 0)
    {
        let path = animation.track_get_path(track);
        let text = path.to_string();
        let (node, subnames) = text
            .split_once(':')
            .map_or((&*text, Vec::new()), |(node, rest)| (node, rest.split(':').collect()));
        let Some(channel) = Channel::of(track, animation.track_get_type(track), &subnames) else {
            continue;
        };
        let bone = subnames.first().filter(|_| channel.is_3d()).map(|&bone| bone.to_owned());
        let (_, movers) =
            entry(&mut nodes, |(known, _)| known == node, || (node.to_owned(), Vec::new()));
        let new_mover = || Mover {
            paths: Vec::new(),
            bone: bone.clone(),
            channels: Vec::new(),
            curves: RefCell::default(),
        };
        let mover = entry(movers, |mover| mover.bone == bone, new_mover);
        mover.channels.push(channel);
        if !mover.paths.contains(&path) {
            mover.paths.push(path);
        }
    }
    let path_of = |node: &str| NodePath::from(if node.is_empty() { "." } else { node });
    nodes.into_iter().map(|(node, movers)| (path_of(&node), movers)).collect()
}

fn entry<T>(list: &mut Vec<T>, is_it: impl Fn(&T) -> bool, make: impl FnOnce() -> T) -> &mut T {
    let index = list.iter().rposition(is_it).unwrap_or_else(|| {
        list.push(make());
        list.len() - 1
    });
    &mut list[index]
}
