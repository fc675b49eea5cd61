use godot::classes::notify::{Node3DNotification, NodeNotification};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use melee_core::math::Vec3;
use melee_core::motion::Form;
use melee_core::trace::Filter;

use super::{MeleeTrace, MeleeTraceFilter};
use crate::convert::to_vec;
use crate::ids::Link;
use crate::runtime::roster::Member;
use crate::runtime::settings_changed;
use crate::{editor, report};

/// Metres past which a socket's size is a mistake, such as one typed in the units of a tiny rig.
const LARGEST: f64 = 1000.0;

/// A part of a weapon or body that strikes.
///
/// It registers with the [MeleeTrace] of the character that it is under, so equipping a weapon is
/// `add_child`. A new one is a blade, 1 m along +Y.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct MeleeSocket {
    /// The name by which a window asks for it. If empty, the node's name.
    #[export]
    #[var(get = shown_id, set)]
    id: StringName,

    /// The volume that is swept.
    #[export(enum = (Sphere = 0, Capsule = 1, TwoPoint = 2, Box = 3))]
    #[var(set)]
    #[init(val = Self::SHAPE_TWO_POINT)]
    pub shape: i32,

    /// In world metres, whatever the scale of the rig.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 0.05)]
    pub radius: f64,

    /// For [constant SHAPE_CAPSULE]: half its length, caps included, in world metres.
    #[export(range = (0.0, 2.0, 0.001, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 0.3)]
    pub capsule_half_height: f64,

    /// For [constant SHAPE_TWO_POINT]: the tip, in this node's own space.
    #[export]
    #[var(set, hint = NONE, hint_string = "suffix:m")]
    #[init(val = Vector3::UP)]
    end_offset: Vector3,

    /// For [constant SHAPE_TWO_POINT]: a node to be the tip, in place of [member end_offset].
    #[export]
    #[var(set)]
    pub end_node: Link<Node3D>,

    /// For [constant SHAPE_BOX]: in world metres, centred on this node.
    #[export]
    #[var(set, hint = NONE, hint_string = "suffix:m")]
    #[init(val = Vector3::new(0.2, 0.2, 0.2))]
    size: Vector3,

    /// What this socket can reach, in place of its trace's filter.
    #[export_group(name = "Overrides")]
    #[export]
    #[var(set)]
    trace_filter_override: Option<Gd<MeleeTraceFilter>>,

    /// The trace to register with, for a weapon that is not under its wielder, such as one held by
    /// a joint or a [RemoteTransform3D].
    #[export]
    #[var(set)]
    pub trace: Link<MeleeTrace>,

    /// The colour of its path when that is drawn.
    #[export_group(name = "Debug")]
    #[export]
    #[init(val = Color::from_rgb(0.2, 0.9, 1.0))]
    pub debug_color: Color,

    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for MeleeSocket {
    fn on_notification(&mut self, what: Node3DNotification) {
        let what = NodeNotification::from(i32::from(what));
        match what {
            NodeNotification::PATH_RENAMED => super::place_again(Member::Socket, self),
            _ => super::track_membership(Member::Socket, self, what),
        }
    }

    /// An id that is only the node's name is not saved.
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "id" && self.id.is_empty() {
            super::without_usage(property, PropertyUsageFlags::STORAGE);
        }
        editor::hints::for_socket(self, property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        editor::warnings::of(&self.to_gd().upcast())
    }
}

#[godot_api]
impl MeleeSocket {
    /// A ball of [member radius]: a fist or a pommel.
    #[constant]
    pub const SHAPE_SPHERE: i32 = 0;
    /// A capsule that lies along the way that the socket is moving, and so lengthens the sweep.
    #[constant]
    pub const SHAPE_CAPSULE: i32 = 1;
    /// A blade from this node to [member end_offset] or [member end_node]. Its length may change.
    #[constant]
    pub const SHAPE_TWO_POINT: i32 = 2;
    /// A box of [member size]: a hammer's head or a shield.
    #[constant]
    pub const SHAPE_BOX: i32 = 3;

    // The editor's undo writes back what it read, and so would fix the node's name as the id.
    #[func(rename = get_id)]
    fn shown_id(&self) -> StringName {
        if godot::init::is_editor_hint() { self.id.clone() } else { self.get_id() }
    }

    #[func]
    fn set_id(&mut self, id: StringName) {
        self.id = id;
        super::place_again(Member::Socket, self);
    }

    #[func]
    fn set_shape(&mut self, shape: i32) {
        self.shape = shape;
        super::list_again(self);
        super::place_again(Member::Socket, self);
        settings_changed();
    }

    #[func]
    fn set_radius(&mut self, radius: f64) {
        self.radius = radius;
        settings_changed();
    }

    #[func]
    fn set_capsule_half_height(&mut self, half_height: f64) {
        self.capsule_half_height = half_height;
        settings_changed();
    }

    #[func]
    fn set_end_offset(&mut self, offset: Vector3) {
        self.end_offset = offset;
        settings_changed();
    }

    #[func]
    fn set_end_node(&mut self, node: Link<Node3D>) {
        self.end_node = node;
        super::list_again(self);
        super::place_again(Member::Socket, self);
    }

    #[func]
    fn set_size(&mut self, size: Vector3) {
        self.size = size;
        settings_changed();
    }

    #[func]
    fn set_trace_filter_override(&mut self, filter: Option<Gd<MeleeTraceFilter>>) {
        self.trace_filter_override = filter;
        settings_changed();
    }

    #[func]
    fn set_trace(&mut self, trace: Link<MeleeTrace>) {
        self.trace = trace;
        super::place_again(Member::Socket, self);
    }
}

impl MeleeSocket {
    pub fn get_id(&self) -> StringName {
        if self.id.is_empty() { self.base().get_name() } else { self.id.clone() }
    }

    /// Sets up a socket that `trace` has made on a bone.
    pub fn hold(&mut self, id: StringName, trace: Link<MeleeTrace>, end: Option<Gd<Node3D>>) {
        (self.id, self.trace, self.end_node) = (id, trace, Link::to(end.as_ref()));
    }

    /// Whether it names `trace` or is under that trace's `wielder`, and so could be one of its sockets.
    pub fn may_join(this: &Gd<Self>, trace: InstanceId, wielder: &Gd<Node3D>) -> bool {
        wielder.is_ancestor_of(this) || this.bind().trace.id() == Some(trace)
    }

    pub fn usable_end_node(this: &Gd<Self>) -> Option<Gd<Node3D>> {
        let end = Some(this.bind().end_node)
            .filter(|end| end.id().is_some() && this.bind().shape == Self::SHAPE_TWO_POINT)?;
        let node = end
            .get()
            .filter(|node| node.is_inside_tree() && node.instance_id() != this.instance_id());
        if node.is_none() {
            report::fault(
                this,
                "has an `end_node` that is itself, freed or not in the tree, so `end_offset` is \
                 used. Set `end_node` to a node at the weapon's tip, or clear it.",
            );
        }
        node
    }

    pub fn own_filter(this: &Gd<Self>) -> Option<Filter> {
        let filter = this.bind().trace_filter_override.clone()?;
        Some(MeleeTraceFilter::checked(&filter, &this.clone().upcast()))
    }

    /// Its shape and end offset. None, with a message, if its numbers make no shape.
    pub fn form(this: &Gd<Self>) -> Option<(Form, Vec3)> {
        let length = |property: &str, value: f64| {
            let usable = (0.0..=LARGEST).contains(&value);
            if !usable {
                report::fault(
                    this,
                    format_args!(
                        "`{property}` has the value {value}, so the socket hits nothing. Set it \
                         from 0 to {LARGEST} metres."
                    ),
                );
            }
            usable.then_some(value)
        };
        let &Self { shape, radius, capsule_half_height, end_offset, size, end_node, .. } =
            &*this.bind();
        let form = match report::choice(this, "shape", shape, &[0, 1, 2, 3]) {
            Self::SHAPE_SPHERE => Form::Sphere { radius: length("radius", radius)? },
            Self::SHAPE_CAPSULE => {
                let (radius, half_height) = (
                    length("radius", radius)?,
                    length("capsule_half_height", capsule_half_height)?,
                );
                Form::Travelling { radius, half_length: (half_height - radius).max(0.0) }
            }
            Self::SHAPE_BOX => {
                let [x, y, z] = to_vec(size).to_array();
                Form::Box {
                    half_extents: Vec3::new(
                        length("size", x)?,
                        length("size", y)?,
                        length("size", z)?,
                    ) / 2.0,
                }
            }
            _ => {
                let offset = to_vec(report::vector(
                    this,
                    "end_offset",
                    end_offset,
                    "the socket hits nothing",
                )?);
                if offset == Vec3::ZERO && end_node.id().is_none() {
                    report::fault(
                        this,
                        "is a blade of no length, so it is swept as a sphere. Set `end_offset` or \
                         `end_node` to its tip, or `shape` to a sphere.",
                    );
                }
                return Some((Form::TwoPoint { radius: length("radius", radius)? }, offset));
            }
        };
        Some((form, Vec3::ZERO))
    }
}
