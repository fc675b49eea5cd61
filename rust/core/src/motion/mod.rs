//! The path between two frames.
//!
//! A socket hangs from a chain of links: nodes and bones, each with a transform in its parent's
//! space. A [`Stroke`] moves every link from its live pose at one frame to its live pose at the
//! next. A link that the playing clip animates follows the clip's [`Curve`] on the way, so the path
//! keeps the animator's arc and still passes through whatever blending and IK made of it. Any other
//! link takes a [`Leg`]. A [`Path`] is a stroke cut into straight pieces for the sweep.
//!
//! What blending or IK does *between* two frames is not known, only interpolated.

mod curve;
mod form;
mod guide;
mod history;
mod limb;
mod link;
mod path;
mod placement;
mod root_motion;
mod sketch;
mod stroke;

pub use curve::Curve;
pub use form::{Base, Form, Layout};
pub use guide::{ClipCurves, Guide, Pose, RootTrack, Run};
pub use history::{History, JumpLimits};
pub use limb::{Joint, Limb};
pub use path::{Fineness, Knot, Path};
pub use placement::{Leg, Placement};
pub use stroke::{Carriage, Poses, Stroke};
