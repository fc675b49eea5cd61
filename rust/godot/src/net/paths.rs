//! Names a node to another machine, by its place under the multiplayer root.

use godot::prelude::*;

use super::wire::Wire;
use crate::ids::Link;

/// Empty for no node. It starts from the root or, after a `.`, from a node named before it. It can
/// only lead down the tree.
pub struct Path(String);

impl Path {
    pub fn to(node: Option<Gd<Node>>, root: &Gd<Node>, base: Option<&Gd<Node>>) -> Self {
        let Some(node) = node.filter(|node| root.is_ancestor_of(node)) else {
            return Self(String::new());
        };
        Self(match base.filter(|base| root.is_ancestor_of(*base)) {
            Some(base) if *base == node => ".".to_owned(),
            Some(base) if base.is_ancestor_of(&node) => format!("./{}", base.get_path_to(&node)),
            _ => root.get_path_to(&node).to_string(),
        })
    }

    pub fn follow(&self, root: &Gd<Node>, base: Option<&Gd<Node>>) -> Link<Node> {
        let start = match self.0.split('/').next() {
            Some("") | None => None,
            Some(".") => base,
            Some(_) => Some(root),
        };
        Link::to(start.and_then(|start| start.get_node_or_null(self.0.as_str())).as_ref())
    }
}

impl Wire for Path {
    fn write(&self, bytes: &mut Vec<u8>) {
        self.0.write(bytes);
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        let text = String::read(bytes)?;
        let is_name = |name: &str| !name.is_empty() && !name.contains(['.', ':', '%']);
        let leads_down = text.strip_prefix("./").unwrap_or(&text).split('/').all(is_name);
        (leads_down || text.is_empty() || text == ".").then_some(Self(text))
    }
}

/// Its name, unless the engine made that up, in which case it differs between machines.
pub fn shared_name(node: Option<Gd<Node>>) -> String {
    let name = node.map(|node| node.get_name().to_string());
    name.filter(|name| !name.starts_with('@')).unwrap_or_default()
}
