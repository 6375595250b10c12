//! The parameters of the operations that a front end adds to the library's.

use liltloom::Result;
use serde::de::DeserializeOwned;

pub(crate) fn read<T: DeserializeOwned>(params: &str) -> Result<T> {
    // The parser's own message may quote the user.
    serde_json::from_str(params).map_err(|_| {
        refusal!(
            InvalidRequest,
            "参数不对，见 docs/adapters.md",
            "the parameters are not as docs/adapters.md gives them"
        )
    })
}
