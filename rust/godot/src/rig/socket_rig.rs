use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::{Animation, AnimationNode, CollisionObject3D};
use godot::prelude::*;
use melee_core::math::{Affine, Vec3};
use melee_core::motion::{Base, ClipCurves, Form, Layout, Run};
use melee_core::timing::ClipId;
use melee_core::trace::{Filter, MixerId, Socket};

use super::chain::Chain;
use super::guidance::Guidance;
use crate::animation::Part;
use crate::classes::MeleeSocket;
use crate::ids::{self, key_of};
use crate::{report, scene};

pub struct SocketRig {
    node: Gd<MeleeSocket>,
    id: String,
    /// The same, as a hit gives it.
    pub name: StringName,
    wielder: Gd<Node3D>,
    chain: Chain,
    end: Option<Chain>,
    runs: Vec<Run>,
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
        let is_above = |part: Part| match part {
            Part::Node(link) => *link == spatial || link.is_ancestor_of(node),
            Part::Bone(skeleton, _) => skeleton.is_ancestor_of(node),
        };
        let end = end.map(|end| Chain::to(&end, wielder, &remotes));
        let mut runs: Vec<Run> = Vec::new();
        for (link, parts) in chain.parts().chain(end.iter().flat_map(Chain::parts)).enumerate() {
            let first = runs.last().map_or(0, |run| run.joints.end);
            runs.extend(
                matches!(parts[0], Part::Bone(..))
                    .then(|| Run { link, joints: first..first + parts.len() }),
            );
        }
        let body = scene::lineage(&spatial.clone().upcast()).find(ids::is::<CollisionObject3D>);
        let name = node.bind().get_id();
        Self {
            node: node.clone(),
            id: name.to_string(),
            name,
            wielder: wielder.clone(),
            scattered: outside || end.is_some() || !chain.parts().flatten().all(is_above),
            end,
            runs,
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
        let mut links: Vec<_> = self.chains().flat_map(Chain::parts).collect();
        links.extend(self.end.is_none().then(Vec::new));
        known.reserve_exact(1);
        known.push(self.exists().then(|| Guidance::find(mixer, clip, &links, self.chain.len()))??);
        read(known.last()?)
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

    fn runs(&self) -> &[Run] {
        &self.runs
    }

    fn read_joints(&self, joints: &mut Vec<Affine>) {
        self.chains().for_each(|chain| chain.read_joints(joints));
    }

    fn refused(&self) {
        report::fault(
            &self.node,
            "has a transform that is not finite, its own or one above it, so it hits nothing \
             meanwhile. Look for a division by zero in whatever moves it.",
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
