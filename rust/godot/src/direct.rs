//! The engine calls that every tick or every hit makes, without the binding's overhead.
//!
//! godot-rust takes a global lock twice in each call, to prepare a message that it hardly ever
//! needs, and that doubles the cost of a getter. These check as it does that the object is alive.
//! Each hash is that of the method's signature in Godot's `extension_api.json`, and later engines
//! go on serving it.

use std::any::TypeId;
use std::sync::OnceLock;

use godot::classes::{
    Animation, AnimationMixer, AnimationNode, AnimationNodeAnimation, AnimationNodeOneShot,
    AnimationNodeStateMachinePlayback, AnimationPlayer, BoneAttachment3D, CharacterBody3D,
    CollisionObject3D, PhysicsDirectSpaceState3D, PhysicsServer3D, PhysicsShapeQueryParameters3D,
    Skeleton3D,
};
use godot::meta::GodotType;
use godot::prelude::*;
use godot::sys::{self, GodotFfi, interface_fn};

/// Null once the object has been freed.
pub fn address_of(id: InstanceId) -> sys::GDExtensionObjectPtr {
    // SAFETY: the engine takes any number here.
    unsafe { interface_fn!(object_get_instance_from_id)(id.to_i64() as u64) }
}

/// An object as an argument.
pub struct Given(sys::GDExtensionObjectPtr);

pub fn given<T: GodotClass>(object: &Gd<T>) -> Given {
    let id = object.instance_id_unchecked();
    // One that is counted lives for as long as it is held, and the server outlives the library.
    let lasts = TypeId::of::<T>() == TypeId::of::<PhysicsServer3D>() || id.is_ref_counted();
    let address = if lasts { object.obj_sys() } else { address_of(id) };
    assert!(!address.is_null(), "a freed {} was used", T::class_id());
    Given(address)
}

impl Given {
    fn as_arg_ptr(&self) -> sys::GDExtensionConstTypePtr {
        (&raw const self.0).cast()
    }
}

fn method_bind<T: GodotClass>(method: &str, hash: i64) -> usize {
    let (class, name) = (T::class_id().to_string_name(), StringName::from(method));
    // SAFETY: both names outlast the call.
    let bind = unsafe {
        interface_fn!(classdb_get_method_bind)(class.string_sys(), name.string_sys(), hash)
    };
    assert!(!bind.is_null(), "this engine has no {class}.{method}");
    bind as usize
}

macro_rules! methods {
    ($($class:ident::$name:ident($($arg:ident: $type:ty),*) -> $answer:ty = $hash:literal;)*) => {$(
        pub fn $name(object: &Gd<impl Inherits<$class>>, $($arg: $type),*) -> $answer {
            static BIND: OnceLock<usize> = OnceLock::new();
            let bind = *BIND.get_or_init(|| method_bind::<$class>(stringify!($name), $hash));
            let (object, args) = (given(object), [$($arg.as_arg_ptr()),*]);
            // SAFETY: the object is alive and of the class, and the types are those of the hash.
            <$answer>::from_ffi(unsafe {
                GodotFfi::new_with_init(|answer| {
                    interface_fn!(object_method_bind_ptrcall)(bind as _, object.0, args.as_ptr(), answer)
                })
            })
        }
    )*};
}

// No method here may return a reference-counted object, which would need its count adjusting.
methods! {
    Object::is_class(class: &GString) -> bool = 3927539163;
    Object::get(property: &StringName) -> Variant = 2760726917;
    Object::get_script() -> Variant = 1214101251;
    Object::has_method(method: &StringName) -> bool = 2619796661;
    Object::has_connections(signal: &StringName) -> bool = 2619796661;
    Object::is_queued_for_deletion() -> bool = 36873697;
    Node::get_parent() -> Option<Gd<Node>> = 3160264692;
    Node::get_child_count(internal: bool) -> i32 = 894402480;
    Node::get_child(index: i64, internal: bool) -> Option<Gd<Node>> = 541253412;
    Node::get_groups() -> Array<StringName> = 3995934104;
    Node::is_ancestor_of(node: Given) -> bool = 3093956946;
    Node::is_inside_tree() -> bool = 36873697;
    Node::can_process() -> bool = 36873697;
    Node::is_node_ready() -> bool = 36873697;
    Node3D::get_transform() -> Transform3D = 3229777777;
    Node3D::get_global_transform() -> Transform3D = 3229777777;
    Skeleton3D::get_bone_pose(bone: i64) -> Transform3D = 1965739696;
    Skeleton3D::get_bone_global_pose(bone: i64) -> Transform3D = 1965739696;
    BoneAttachment3D::get_bone_idx() -> i32 = 3905245786;
    CharacterBody3D::get_up_direction() -> Vector3 = 3360562783;
    CharacterBody3D::get_real_velocity() -> Vector3 = 3360562783;
    CollisionObject3D::get_collision_layer() -> u32 = 3905245786;
    CollisionObject3D::shape_find_owner(index: i64) -> i64 = 923996154;
    CollisionObject3D::is_shape_owner_disabled(owner: i64) -> bool = 1116898809;
    Animation::get_length() -> f64 = 1740695150;
    Animation::get_loop_mode() -> i32 = 1988889481;
    AnimationMixer::is_active() -> bool = 36873697;
    AnimationMixer::get_callback_mode_process() -> i32 = 1394468472;
    AnimationNode::is_filter_enabled() -> bool = 36873697;
    AnimationNodeAnimation::get_animation() -> StringName = 2002593661;
    AnimationNodeAnimation::get_play_mode() -> i32 = 2061244637;
    AnimationNodeAnimation::get_start_offset() -> f64 = 1740695150;
    AnimationNodeAnimation::is_stretching_time_scale() -> bool = 36873697;
    AnimationNodeAnimation::is_using_custom_timeline() -> bool = 36873697;
    AnimationNodeOneShot::get_mix_mode() -> i32 = 3076550526;
    AnimationNodeStateMachinePlayback::get_current_node() -> StringName = 2002593661;
    AnimationNodeStateMachinePlayback::get_fading_from_node() -> StringName = 2002593661;
    AnimationNodeStateMachinePlayback::is_playing() -> bool = 36873697;
    AnimationPlayer::get_current_animation_position() -> f64 = 1740695150;
    AnimationPlayer::get_playing_speed() -> f64 = 1740695150;
    AnimationPlayer::get_section_start_time() -> f64 = 1740695150;
    AnimationPlayer::get_section_end_time() -> f64 = 1740695150;
    PhysicsShapeQueryParameters3D::set_transform(transform: Transform3D) -> () = 2952846383;
    PhysicsDirectSpaceState3D::intersect_shape(query: Given, most: i64) -> VarArray = 3762137681;
    PhysicsServer3D::area_get_space(area: Rid) -> Rid = 3814569979;
    PhysicsServer3D::area_get_collision_layer(area: Rid) -> u32 = 2198884583;
    PhysicsServer3D::area_get_shape_count(area: Rid) -> i32 = 2198884583;
    PhysicsServer3D::area_get_shape(area: Rid, index: i64) -> Rid = 1066463050;
    PhysicsServer3D::area_get_shape_transform(area: Rid, index: i64) -> Transform3D = 1050775521;
    PhysicsServer3D::shape_get_type(shape: Rid) -> i32 = 3418923367;
    PhysicsServer3D::shape_get_data(shape: Rid) -> Variant = 4171304767;
    PhysicsServer3D::body_get_mode(body: Rid) -> i32 = 2488819728;
    PhysicsServer3D::body_get_space(body: Rid) -> Rid = 3814569979;
    PhysicsServer3D::body_get_collision_layer(body: Rid) -> u32 = 2198884583;
    PhysicsServer3D::body_get_shape_count(body: Rid) -> i32 = 2198884583;
    PhysicsServer3D::body_get_shape(body: Rid, index: i64) -> Rid = 1066463050;
    PhysicsServer3D::body_get_shape_transform(body: Rid, index: i64) -> Transform3D = 1050775521;
}
