//! Which requests are the user's own page's. Any site that they visit can send to loopback.

use std::io;

use axum::http::{HeaderMap, HeaderName, Method, StatusCode, header};
use liltloom::MAX_INPUT_BYTES;
use liltloom::{Code, Error};

pub(crate) struct Gate {
    pub(crate) port: u16,
    pub(crate) token: String,
}

#[derive(Clone, Copy)]
pub(crate) enum Denial {
    Address,
    Token,
    Method,
    Kind,
    Size,
    Path,
    Panic,
}

impl Gate {
    pub(crate) fn new(port: u16) -> io::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Self { port, token: format!("{:032x}", u128::from_le_bytes(bytes)) })
    }

    /// A foreign `Host` is a name that has been rebound to loopback.
    pub(crate) fn check_address(&self, headers: &HeaderMap) -> Result<(), Denial> {
        let own = format!("http://{}", text(headers, header::HOST));
        let is_own = loopback_port(&own) == Some(self.port)
            && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == own);
        is_own.then_some(()).ok_or(Denial::Address)
    }

    /// All before a byte of the body is read.
    pub(crate) fn check_operation(
        &self,
        method: &Method,
        headers: &HeaderMap,
    ) -> Result<(), Denial> {
        let token =
            text(headers, header::AUTHORIZATION).strip_prefix("Bearer ").unwrap_or_default();
        let kind = text(headers, header::CONTENT_TYPE).split(';').next().unwrap_or_default();
        let length = text(headers, header::CONTENT_LENGTH).parse::<u64>().unwrap_or(0);
        if method != Method::POST {
            Err(Denial::Method)
        // Hashes compare in constant time.
        } else if blake3::hash(token.as_bytes()) != blake3::hash(self.token.as_bytes()) {
            Err(Denial::Token)
        } else if !kind.trim().eq_ignore_ascii_case("application/json") {
            Err(Denial::Kind)
        } else if length > MAX_INPUT_BYTES as u64 {
            Err(Denial::Size)
        } else {
            Ok(())
        }
    }
}

pub(crate) fn loopback_port(origin: &str) -> Option<u16> {
    let (host, port) = origin.strip_prefix("http://")?.split_once(':')?;
    ["127.0.0.1", "localhost"].contains(&host).then(|| port.parse().ok())?
}

fn text(headers: &HeaderMap, name: HeaderName) -> &str {
    headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

impl Denial {
    pub(crate) fn worded(self) -> (StatusCode, Error) {
        let (status, code, message) = match self {
            Self::Address => (
                StatusCode::FORBIDDEN,
                Code::CallerNotAllowed,
                ["请求不是来自语织自己的页面", "the request is not from Liltloom's own page"],
            ),
            Self::Token => (
                StatusCode::UNAUTHORIZED,
                Code::CallerNotAllowed,
                [
                    "这个地址已经失效，请打开 `liltloom ui` 这一次给出的完整地址",
                    "this address is not the current one: open the whole address that `liltloom ui` printed",
                ],
            ),
            Self::Method => (
                StatusCode::METHOD_NOT_ALLOWED,
                Code::InvalidRequest,
                ["操作用 POST，页面用 GET", "operations take POST, and pages take GET"],
            ),
            Self::Kind => (
                StatusCode::UNSUPPORTED_MEDIA_TYPE,
                Code::InvalidRequest,
                ["请求应是 application/json", "a request must be application/json"],
            ),
            Self::Size => (
                StatusCode::PAYLOAD_TOO_LARGE,
                Code::ResourceLimitReached,
                ["请求超过了 256 MiB 的上限", "the request is over the limit of 256 MiB"],
            ),
            Self::Path => (
                StatusCode::NOT_FOUND,
                Code::InvalidRequest,
                ["没有这个页面", "there is no such page"],
            ),
            Self::Panic => (
                StatusCode::INTERNAL_SERVER_ERROR,
                Code::StoreUnavailable,
                ["语织内部出错", "Liltloom met a fault of its own"],
            ),
        };
        (status, Error::new(code, message.map(str::to_owned)))
    }
}
