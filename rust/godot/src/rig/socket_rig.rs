use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::{Animation, AnimationMixer, AnimationNode, CollisionObject3D};
use godot::prelude::*;
use melee_core::math::{Affine, Vec3};
use melee_core::motion::{Base, ClipCurves, Form, Layout};
use melee_core::timing::ClipId;
use melee_core::trace::{Filter, MixerId, Socket};

use super::chain::Chain;
use crate::animation::{Clip, Joint};
use crate::classes::MeleeSocket;
use crate::ids::{self, key_of};
use crate::{report, scene};

/// The animated links nearest the socket that count as its limb. A filter often lists the hand but
/// not the weapon's own bone.
const LIMB_LINKS: usize = 3;

/// What one mixer's clip does to this socket.
struct Guidance {
    mixer: MixerId,
    clip_id: ClipId,
    clip: Rc<Clip>,
    curves: Option<Rc<ClipCurves>>,
    limb: Vec<NodePath>,
}

pub struct SocketRig {
    node: Gd<MeleeSocket>,
    id: String,
    wielder: Gd<Node3D>,
    chain: Chain,
    end: Option<Chain>,
    /// Some of its links are not above it, and may be freed or moved without its knowing.
    scattered: bool,
    /// The body of a weapon that is not under the wielder, which its own socket must not strike.
    pub held_body: Option<InstanceId>,
    /// None while its settings make no shape.
    shape: Cell<Option<(Form, Vec3)>>,
    filter: Cell<Filter>,
    guidance: RefCell<Vec<Guidance>>,
}

impl SocketRig {
    pub fn new(node: &Gd<MeleeSocket>, wielder: &Gd<Node3D>) -> Self {
        let (spatial, end) = (node.clone().upcast::<Node3D>(), MeleeSocket::usable_end_node(node));
        let outside = !wielder.is_ancestor_of(node);
        let remotes = if outside { Chain::remotes_of(wielder) } else { Vec::new() };
        let chain = Chain::to(&spatial, wielder, &remotes);
        let is_above = |joint: Option<Joint>| match joint {
            Some(Joint::Node(link)) => *link == spatial || link.is_ancestor_of(node),
            Some(Joint::Bone(skeleton, _)) => skeleton.is_ancestor_of(node),
            None => true,
        };
        let body = scene::lineage(&spatial.clone().upcast()).find(ids::is::<CollisionObject3D>);
        Self {
            node: node.clone(),
            id: node.bind().get_id().to_string(),
            wielder: wielder.clone(),
            scattered: outside || end.is_some() || !chain.joints().into_iter().all(is_above),
            end: end.map(|end| Chain::to(&end, wielder, &remotes)),
            chain,
            held_body: body
                .filter(|body| outside && !body.is_ancestor_of(wielder))
                .map(|body| body.instance_id()),
            shape: Cell::new(None),
            filter: Cell::default(),
            guidance: RefCell::default(),
        }
    }

    pub fn node_id(&self) -> InstanceId {
        self.node.instance_id_unchecked()
    }

    /// Takes up its node's sizes and filter, or else `trace_filter`.
    pub fn refresh(&self, trace_filter: Filter) {
        self.shape.set(MeleeSocket::form(&self.node));
        self.filter.set(MeleeSocket::own_filter(&self.node).unwrap_or(trace_filter));
    }

    /// Whether it hangs from what it did. Cheap enough for every tick.
    pub fn is_intact(&self) -> bool {
        self.exists() && self.chains().all(Chain::is_attached)
    }

    /// Whether a new rig would be the same. `is_intact` misses a link that is re-parented from afar.
    pub fn same_as(&self, other: &Self) -> bool {
        self.exists()
            && (&self.id, self.held_body) == (&other.id, other.held_body)
            && self.chains().count() == other.chains().count()
            && self.chains().zip(other.chains()).all(|(own, other)| own.same_as(other))
    }

    pub fn is_scattered(&self) -> bool {
        self.scattered
    }

    fn exists(&self) -> bool {
        !self.scattered || (self.wielder.is_instance_valid() && self.chains().all(Chain::exists))
    }

    fn chains(&self) -> impl Iterator<Item = &Chain> {
        std::iter::once(&self.chain).chain(&self.end)
    }

    fn with_guidance<T>(
        &self,
        mixer: MixerId,
        clip: ClipId,
        read: impl FnOnce(&Guidance) -> Option<T>,
    ) -> Option<T> {
        let mut known = self.guidance.borrow_mut();
        if let Some(guidance) =
            known.iter().find(|g| (g.mixer, g.clip_id) == (mixer, clip) && !g.clip.is_stale())
        {
            return read(guidance);
        }
        known.retain(|guidance| {
            !guidance.clip.is_stale() && ids::find_key::<Animation>(guidance.clip_id).is_some()
        });
        known.push(self.find_guidance(mixer, clip)?);
        read(known.last()?)
    }

    fn find_guidance(&self, mixer_id: MixerId, clip_id: ClipId) -> Option<Guidance> {
        let mixer = ids::find_key::<AnimationMixer>(mixer_id).filter(|_| self.exists())?;
        let (animation, root) =
            (ids::find_key::<Animation>(clip_id)?, mixer.get_node_or_null(&mixer.get_root_node())?);
        let mut joints: Vec<_> = self.chains().flat_map(Chain::joints).collect();
        joints.extend(self.end.is_none().then_some(None));
        let clip = Clip::of(&animation);
        let movers = clip.movers_of(&root, &joints);
        let curves = movers
            .iter()
            .zip(&joints)
            .map(|(mover, joint)| Some((*mover)?.curve(&animation, joint.as_ref()?)));
        let root_motion = mixer.get_root_motion_track();
        let root_link = movers
            .iter()
            .position(|mover| mover.is_some_and(|mover| mover.paths.contains(&root_motion)));
        let limb = movers[..self.chain.len()]
            .iter()
            .flatten()
            .rev()
            .take(LIMB_LINKS)
            .flat_map(|mover| mover.paths.clone());
        let (curves, limb) =
            (ClipCurves::new(curves.collect(), root_link).map(Rc::new), limb.collect());
        Some(Guidance { mixer: mixer_id, clip_id, clip: clip.clone(), curves, limb })
    }
}

impl Socket for SocketRig {
    fn key(&self) -> u64 {
        key_of(self.node_id())
    }

    fn id(&self) -> &str {
        &self.id
    }

    fn layout(&self) -> Layout {
        Layout {
            form: self.shape.get().map_or(Form::Sphere { radius: 0.0 }, |(form, _)| form),
            socket_links: self.chain.len(),
            socket_base: self.chain.base,
            end_base: self.end.as_ref().map_or(Base::Socket, |chain| chain.base),
        }
    }

    fn filter(&self) -> Filter {
        self.filter.get()
    }

    fn read(&self, links: &mut Vec<Affine>) -> bool {
        let Some((_, end_offset)) = self.shape.get() else { return false };
        let known = self.exists() && self.chains().all(|chain| chain.read(links));
        links.extend(self.end.is_none().then(|| Affine::from_translation(end_offset)));
        known
    }

    fn refused(&self) {
        report::fault(
            &self.node,
            "has a transform that is not finite, its own or one above it, so it hits nothing meanwhile. Look for a division by zero in whatever moves it.",
        );
    }

    fn wake(&self) {
        self.chains().filter(|_| self.exists()).for_each(Chain::wake);
    }

    fn rest(&self) {
        self.chains().for_each(Chain::rest);
    }

    fn curves(&self, mixer: MixerId, clip: ClipId) -> Option<Rc<ClipCurves>> {
        self.with_guidance(mixer, clip, |guidance| guidance.curves.clone())
    }

    fn is_in_filter(&self, mixer: MixerId, clip: ClipId, filter: u64) -> Option<bool> {
        let filter = ids::find_key::<AnimationNode>(filter)?;
        self.with_guidance(mixer, clip, |guidance| {
            (!guidance.limb.is_empty())
                .then(|| guidance.limb.iter().any(|path| filter.is_path_filtered(path)))
        })
    }
}
