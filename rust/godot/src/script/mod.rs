//! Calls into a game's scripts. The caller must hold no borrow, and trust nothing afterwards.

mod connection;
mod signal;

use godot::classes::Object;
use godot::prelude::*;

pub use connection::{Connection, connect};
pub use signal::emit;

use crate::names::name;
use crate::{physics, report};

/// Calls `method`. None, with a message that shows `signature`, if it does not take these arguments.
pub fn call<T: Inherits<Object>>(
    object: &Gd<T>,
    method: &StringName,
    args: &[Variant],
    signature: &str,
) -> Option<Variant> {
    let result = object.clone().upcast_mut::<Object>().try_call(method, args);
    physics::flush(false);
    if result.is_err() {
        report::fault(
            object,
            format_args!(
                "`{method}` has the wrong parameters, so it was not called. Declare it as `func \
                 {method}{signature}`."
            ),
        );
    }
    result.ok()
}

/// None if the script has no such hook. Called by name, since a typed call panics on a bad answer.
pub fn ask<T: Inherits<Object>, Answer: FromGodot>(
    object: &Gd<T>,
    hook: &'static str,
    args: &[Variant],
    signature: &str,
    wanted: &str,
) -> Option<Answer> {
    let method =
        Some(name(hook)).filter(|method| object.upcast_ref::<Object>().has_method(method))?;
    expect(object, hook, &call(object, &method, args, signature)?, wanted)
}

/// `answer` as the type that `method` must return, or else None and a message.
pub fn expect<T: Inherits<Object>, Answer: FromGodot>(
    object: &Gd<T>,
    method: &str,
    answer: &Variant,
    wanted: &str,
) -> Option<Answer> {
    let converted = answer.try_to().ok();
    if converted.is_none() {
        let state = answer.try_to::<Gd<Object>>().ok();
        let fault = match state.is_some_and(|state| state.get_class() == "GDScriptFunctionState") {
            true => "awaits, but its answer is needed at once".to_owned(),
            false => format!("returned a value of type {:?}", answer.get_type()),
        };
        report::fault(
            object,
            format_args!("`{method}` {fault}, so its answer is ignored. Make it return {wanted}."),
        );
    }
    converted
}
