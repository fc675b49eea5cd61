//! When windows open and close.
//!
//! Asking whether a playhead is inside a window skips any window shorter than a frame. So each time
//! a mixer advances it is read as a [`MixerStep`]: the [`Span`] of each clip that was just played.
//! A [`WindowTimer`] intersects those spans with its own, which gives its edges to a fraction of a
//! frame, and closes as soon as the playhead that opened it stops counting.

mod blend_space;
mod moment;
mod span;
mod step;
mod window;

pub use blend_space::heaviest_corner;
pub use moment::{LONGEST_FRAME, Moment, Phase};
pub use span::{Looping, Span, Timeline};
pub use step::{ClipId, Fade, Gate, MixerStep, Playhead};
pub use window::{ClipRange, Edge, EdgeKind, WindowTimer};
