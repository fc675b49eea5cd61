use godot::classes::Engine;
use godot::classes::multiplayer_api::RpcMode;
use godot::classes::multiplayer_peer::TransferMode;
use godot::prelude::*;

use super::MeleeEffectContext;
use crate::ids::Link;
use crate::{net, report, runtime};

/// Carries the server's hit effects to its clients.
///
/// The addon makes one for a [MultiplayerAPI] when its first peer connects, as an internal child of
/// that API's root. It is never saved, and most games never need to touch it.
#[derive(GodotClass)]
#[class(no_init, base = Node)]
pub struct MeleeNetwork {
    base: Base<Node>,
}

#[godot_api]
impl MeleeNetwork {
    /// An effect that the server sent has run on this client, whether or not the attacker is here.
    #[signal]
    fn effect_received(context: Gd<MeleeEffectContext>);

    /// The one for the [MultiplayerAPI] that `node` uses. After [method SceneTree.set_multiplayer],
    /// call this once if that API may connect with no [MeleeTrace] under it.
    #[func]
    fn of(node: Link<Node>) -> Option<Gd<Self>> {
        let Some(node) = node.get().filter(|node| node.is_inside_tree()) else {
            report::fault(
                &Engine::singleton(),
                "`MeleeNetwork.of` was given no node that is in the tree, so it returned null. \
                 Call it from `_ready`, with `self`.",
            );
            return None;
        };
        runtime::on_main_thread(&node, "MeleeNetwork.of").then(|| net::link_for(&node))?
    }

    #[func(gd_self, rename = _receive)]
    fn receive(this: Gd<Self>, payload: Variant) {
        net::receive(&this, &payload);
    }
}

impl MeleeNetwork {
    pub const METHOD: &str = "_receive";

    pub fn create(name: &str) -> Gd<Self> {
        let mut link = Gd::from_init_fn(|base| Self { base });
        link.set_name(name);
        // The sender is checked on arrival. The node's authority would not do: a game that hands
        // the root to a client hands it this node too.
        let mut config = VarDictionary::new();
        config.set("rpc_mode", RpcMode::ANY_PEER.ord());
        config.set("transfer_mode", TransferMode::RELIABLE.ord());
        link.rpc_config(Self::METHOD, &config.to_variant());
        link
    }
}
