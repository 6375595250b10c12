//! What makes a request an operation: a name, a caller, a reply and a handler.

use schemars::{JsonSchema, SchemaGenerator};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

use crate::engine::Store;
use crate::error::Result;
use crate::json;

/// Who is calling. The front end says so and a request never does, or a model could grant itself
/// consent.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Caller {
    /// The user, or a host that acts for them.
    User,
    /// A model, through a tool.
    Model,
}

/// A request that [`Store::run`] takes. Only this crate implements it.
pub trait Operation: sealed::Sealed {
    /// Its name in `rpc`.
    const NAME: &'static str;
    /// What it gives.
    type Reply: Serialize;
    #[doc(hidden)]
    fn execute(self, store: &Store) -> Result<Self::Reply>;
}

pub(crate) mod sealed {

    pub trait Sealed {}
}

impl Store {
    /// Runs an operation as the user.
    pub fn run<O: Operation>(&self, operation: O) -> Result<O::Reply> {
        self.localised(operation.execute(self))
    }
}

/// An operation, for those who have only its name and JSON.
pub(crate) struct Listed {
    pub(crate) name: &'static str,
    pub(crate) caller: Caller,
    pub(crate) call: fn(&Store, &str) -> Result<Box<RawValue>>,
    pub(crate) schemas: fn(&mut SchemaGenerator) -> Value,
}

impl Listed {
    pub(crate) const fn of<O>(caller: Caller) -> Self
    where
        O: Operation<Reply: JsonSchema> + DeserializeOwned + JsonSchema,
    {
        Self {
            name: O::NAME,
            caller,
            call: |store, params| {
                let reply = json::parse::<O>(params)?.execute(store)?;
                Ok(to_raw_value(&reply).expect("a reply has only string keys"))
            },
            schemas: |generator| json!({ "params": generator.subschema_for::<O>(), "value": generator.subschema_for::<O::Reply>() }),
        }
    }
}

/// Makes operations of requests, and lists them as `OPERATIONS`.
macro_rules! operations {
    ($($name:literal $caller:ident $request:ident -> $reply:ty = $handler:path;)*) => {
        $(
            impl $crate::operation::sealed::Sealed for $request {}
            impl $crate::operation::Operation for $request {
                const NAME: &'static str = $name;
                type Reply = $reply;
                fn execute(self, store: &$crate::Store) -> $crate::Result<$reply> {
                    $handler(store, self)
                }
            }
        )*
        pub(crate) const OPERATIONS: &[$crate::operation::Listed] =
            &[$($crate::operation::Listed::of::<$request>($crate::Caller::$caller)),*];
    };
}
