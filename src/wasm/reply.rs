//! What a call gives or throws.

use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use edgewise::Error;

/// What a call throws: an [`Error`] as a plain object, or a JavaScript error for a malformed request.
pub struct Thrown(JsValue);

pub type Reply<T> = std::result::Result<Ts<T>, Thrown>;

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        error.into_ts().map_or_else(Thrown::from, |error| Thrown(error.into()))
    }
}

impl From<tsify::Error> for Thrown {
    fn from(error: tsify::Error) -> Self {
        Thrown(JsError::from(error).into())
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0
    }
}
