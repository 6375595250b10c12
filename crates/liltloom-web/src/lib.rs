//! Internal to Liltloom: serves the page on loopback, and hands its requests to whoever answers them.

mod assets;
mod gate;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use liltloom::Locale;
use liltloom::MAX_INPUT_BYTES;

use gate::{Denial, Gate};

const OPERATIONS: &str = "/liltloom-rpc";
const DSH_DESKTOP: &str = "dsh-app://app";
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'";

/// Answers a request of `rpc`, in a language.
type Answer = dyn Fn(Locale, &[u8]) -> String + Send + Sync;

pub struct Server {
    listener: TcpListener,
    site: Arc<Site>,
}

struct Site {
    gate: Gate,
    policy: HeaderValue,
    locale: Locale,
    answer: Box<Answer>,
}

impl Server {
    /// On any free port, for 0. Only a page at `parent`, on loopback or in DSH's desktop app, may frame this one.
    pub fn bind(
        port: u16,
        parent: Option<&str>,
        locale: Locale,
        answer: impl Fn(Locale, &[u8]) -> String + Send + Sync + 'static,
    ) -> io::Result<Self> {
        if parent
            .is_some_and(|origin| origin != DSH_DESKTOP && gate::loopback_port(origin).is_none())
        {
            return Err(io::ErrorKind::InvalidInput.into());
        }
        let policy = format!("{POLICY}; frame-ancestors {}", parent.unwrap_or("'none'"));
        let policy = HeaderValue::try_from(policy).map_err(io::Error::other)?;
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let gate = Gate::new(listener.local_addr()?.port())?;
        Ok(Self {
            listener,
            site: Arc::new(Site { gate, policy, locale, answer: Box::new(answer) }),
        })
    }

    /// The token is in the fragment, which a browser sends to no one.
    pub fn url(&self) -> String {
        let Gate { port, token } = &self.site.gate;
        let language = if self.site.locale == Locale::En { "en" } else { "zh" };
        format!("http://127.0.0.1:{port}/#token={token}&lang={language}")
    }

    /// Until the process ends.
    pub fn run(self) -> io::Result<()> {
        self.listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            axum::serve(listener, Router::new().fallback(respond).with_state(self.site)).await
        })
    }
}

async fn respond(State(site): State<Arc<Site>>, request: Request) -> Response {
    let locale = match request.headers().get("liltloom-lang").map(HeaderValue::as_bytes) {
        Some(b"en") => Locale::En,
        Some(b"zh") => Locale::Zh,
        _ => site.locale,
    };
    let answered = route(Arc::clone(&site), request, locale).await;
    let mut response = answered.unwrap_or_else(|denial| {
        let (status, error) = denial.worded();
        json(
            status,
            serde_json::json!({ "ok": false, "error": error.in_locale(locale) }).to_string(),
        )
    });
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, site.policy.clone());
    for (name, value) in [
        ("cache-control", "no-store"),
        ("cross-origin-opener-policy", "same-origin"),
        ("referrer-policy", "same-origin"),
        ("x-content-type-options", "nosniff"),
    ] {
        headers.insert(name, HeaderValue::from_static(value));
    }
    response
}

async fn route(site: Arc<Site>, request: Request, locale: Locale) -> Result<Response, Denial> {
    site.gate.check_address(request.headers())?;
    if request.uri().path() == OPERATIONS {
        site.gate.check_operation(request.method(), request.headers())?;
        let body = to_bytes(request.into_body(), MAX_INPUT_BYTES).await.or(Err(Denial::Size))?;
        let answered = tokio::task::spawn_blocking(move || (site.answer)(locale, &body)).await;
        return Ok(json(StatusCode::OK, answered.or(Err(Denial::Panic))?));
    }
    let (kind, text) = assets::find(request.uri().path()).ok_or(Denial::Path)?;
    match *request.method() {
        Method::GET | Method::HEAD => Ok(([(header::CONTENT_TYPE, kind)], text).into_response()),
        _ => Err(Denial::Method),
    }
}

fn json(status: StatusCode, text: String) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json")], Body::from(text)).into_response()
}
