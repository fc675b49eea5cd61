//! A socket as the core sees it: the nodes and bones that it hangs from.

mod chain;
mod final_pose;
mod guidance;
mod socket_rig;

pub use final_pose::note_modifier;
pub use socket_rig::SocketRig;
