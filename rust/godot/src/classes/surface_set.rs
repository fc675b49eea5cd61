use godot::prelude::*;
use melee_core::rules::tags::same_name;

use crate::collections::Table;
use crate::scene;

/// Names the surface that a hit landed on, so that stone can sound unlike wood.
///
/// The collider is asked first, then each node above it. On each, metadata comes before the physics
/// material, and that before groups.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct MeleeSurfaceSet {
    /// From a [PhysicsMaterial] to a surface's name.
    #[export]
    physics_materials: Table,

    /// From a group's name to a surface's name.
    #[export]
    groups: Table,

    /// The metadata whose value is a surface's name.
    #[export]
    #[init(val = "surface".into())]
    metadata_key: StringName,

    base: Base<Resource>,
}

impl MeleeSurfaceSet {
    pub fn surface_of(this: &Gd<Self>, collider: &Gd<Node>) -> GString {
        let (materials, groups, key) = {
            (
                this.bind().physics_materials.0.clone(),
                this.bind().groups.0.clone(),
                this.bind().metadata_key.to_string(),
            )
        };
        let by_metadata = |node: &Gd<Node>| {
            node.get_meta_list()
                .iter_shared()
                .find(|name| same_name(&name.to_string(), &key))
                .map(|name| node.get_meta(&name))
        };
        let by_material = |node: &Gd<Node>| {
            let mut properties = ["physics_material_override", "physics_material"]
                .into_iter()
                .map(|property| node.get(property));
            materials.get(&properties.find(Variant::booleanize)?)
        };
        let by_group = |node: &Gd<Node>| {
            let own = scene::groups(node);
            groups
                .iter_shared()
                .find(|(group, _)| scene::in_any_group(&own, &[group.to_string()]))
                .map(|(_, name)| name)
        };
        let name = scene::lineage(collider).find_map(|node| {
            by_metadata(&node).or_else(|| by_material(&node)).or_else(|| by_group(&node))
        });
        name.map(|name| GString::from(name.to_string().trim())).unwrap_or_default()
    }
}
