use std::rc::Rc;

use crate::math::Affine;
use crate::motion::{ClipCurves, Layout, Run};
use crate::rules::tags::same_name;
use crate::timing::ClipId;

pub type MixerId = u64;

/// What a socket can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Filter {
    pub mask: u32,
    pub scenery_shields: bool,
}

impl Default for Filter {
    fn default() -> Self {
        Self { mask: u32::MAX, scenery_shields: true }
    }
}

/// A contact point on a weapon, as an engine holds it. One whose links change is a new socket.
pub trait Socket {
    /// The engine's name for it.
    fn key(&self) -> u64;
    fn id(&self) -> &str;
    fn layout(&self) -> Layout;
    fn filter(&self) -> Filter;

    /// Appends each link's transform in its parent's space. False if that is not known yet.
    fn read(&self, links: &mut Vec<Affine>) -> bool;

    /// The links that are runs of bones.
    fn runs(&self) -> &[Run] {
        &[]
    }

    /// Appends the transform of each bone in those runs, for the pose that was just read.
    fn read_joints(&self, _joints: &mut Vec<Affine>) {}

    /// Called when what it read was not finite, and so was not used.
    fn refused(&self) {}

    /// Called when its pose comes to be needed, and when nothing needs it any more.
    fn wake(&self) {}
    fn rest(&self) {}

    fn curves(&self, _mixer: MixerId, _clip: ClipId) -> Option<Rc<ClipCurves>> {
        None
    }

    /// Whether an animation filter lists the limb that holds it. None if the clip moves no such limb.
    fn is_in_filter(&self, _mixer: MixerId, _clip: ClipId, _filter: u64) -> Option<bool> {
        None
    }
}

/// The sockets that a window names. None is all of them, even those equipped later.
#[derive(Clone, Debug, Default)]
pub struct SocketIds(Vec<String>);

impl SocketIds {
    pub fn new(ids: impl IntoIterator<Item = String>) -> Self {
        Self(ids.into_iter().filter(|id| !id.trim().is_empty()).collect())
    }

    pub fn named(&self) -> &[String] {
        &self.0
    }

    pub fn includes(&self, socket: &dyn Socket) -> bool {
        self.0.is_empty() || self.names(socket.id())
    }

    fn names(&self, id: &str) -> bool {
        self.0.iter().any(|named| same_name(named, id))
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.0.is_empty() || other.0.is_empty() || other.0.iter().any(|id| self.names(id))
    }
}
