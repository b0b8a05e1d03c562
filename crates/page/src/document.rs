//! Results as typed documents, whose fields are the keys of their JSON.

use serde::Serialize;
use serde_json::Value;

/// Declares structs that derive `Serialize`, each with a `new` that takes the arguments after its
/// name. Every field is written once, with its type and its value.
///
/// ```
/// pipple_page::documents! {
///     struct Race(pips: [u32; 2])
///     let [roller, opponent] = pips;
///     {
///         lead: i64 = i64::from(opponent) - i64::from(roller),
///     }
/// }
/// assert_eq!(pipple_page::to_json(Race::new([90, 100])).to_string(), r#"{"lead":10}"#);
/// ```
#[macro_export]
macro_rules! documents {
    ($(
        $(#[$about:meta])*
        $reach:vis struct $name:ident($($argument:ident: $given:ty),*)
        $(let $local:pat = $found:expr;)*
        { $($(#[$note:meta])* $open:vis $key:ident: $kind:ty = $value:expr,)* }
    )*) => {$(
        #[derive(::serde::Serialize)]
        #[allow(missing_docs)]
        $(#[$about])*
        $reach struct $name { $($(#[$note])* $open $key: $kind,)* }

        impl $name {
            /// Works out each field.
            $reach fn new($($argument: $given),*) -> Self {
                $(let $local = $found;)*
                Self { $($key: $value),* }
            }
        }
    )*};
}

/// A document as [`Answer::json`](crate::Answer::json) gives it.
pub fn to_json(document: impl Serialize) -> Value {
    serde_json::to_value(document).expect("every key is text")
}

/// What JSON calls a variant of an enum, so that a CSV can say the same.
pub fn json_name(variant: impl Serialize) -> Option<String> {
    to_json(variant).as_str().map(String::from)
}
