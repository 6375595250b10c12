//! `ui`, and `page/serve` for a host that shows the same page in a frame.

mod hosts;
mod teaching;
mod uploads;

use std::collections::BTreeMap;
use std::io;
use std::sync::{Mutex, PoisonError};

use liltloom::{Caller, Error, Locale, Result, Store};
use liltloom_web::Server;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::commands::Session;
use crate::locale::{self, t};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Framing {
    origin: String,
}

impl Session<'_> {
    pub(crate) fn ui(self, port: u16, opens: bool) -> Result<()> {
        let server = self.bind(port, None)?;
        let url = server.url();
        self.terminal.show(&json!({ "url": url }), |_| url.clone())?;
        let launcher = opens.then(|| launcher(&url).ok()).flatten();
        let is_open =
            launcher.as_ref().is_some_and(|file| open::that_detached(file.path()).is_ok());
        self.terminal.remark(match is_open {
            true => t("正在浏览器里打开。地址里有口令，别发给别人。Ctrl+C 结束。", "Opening it in your browser. The address holds a token, so keep it to yourself. Ctrl+C stops."),
            false => t("在浏览器里打开这个地址。里面有口令，别发给别人。Ctrl+C 结束。", "Open this in a browser. It holds a token, so keep it to yourself. Ctrl+C stops."),
        });
        server.run().map_err(failed)
    }

    /// One server for each origin, which ends with this process.
    pub(crate) fn serve_framed(self, Framing { origin }: Framing) -> Result<Value> {
        static URLS: Mutex<BTreeMap<String, String>> = Mutex::new(BTreeMap::new());
        let mut urls = URLS.lock().unwrap_or_else(PoisonError::into_inner);
        if !urls.contains_key(&origin) {
            let server = self.bind(0, Some(&origin))?;
            urls.insert(origin.clone(), server.url());
            std::thread::spawn(move || server.run());
        }
        Ok(json!({ "url": urls[&origin] }))
    }

    fn bind(self, port: u16, parent: Option<&str>) -> Result<Server> {
        let [zh, en] = [Locale::Zh, Locale::En]
            .map(|it| Store::open(self.home, self.options.clone().locale(it)));
        let launch = self.launch()?;
        let answer = move |locale, request: &[u8]| {
            let store = if locale == Locale::En { &en } else { &zh };
            let answer = store.answer_with(Caller::User, request, |op, json| {
                teaching::run(store, locale, op, json)
                    .or_else(|| uploads::run(store, op, json))
                    .or_else(|| hosts::run(&launch, locale, op, json))
            });
            crate::terminal::report_trimmed(store);
            answer
        };
        Server::bind(port, parent, locale::current(), answer).map_err(failed)
    }
}

/// A private file that leads to the page. Any user of the machine can read a command line, so the
/// browser's must not hold the token.
fn launcher(url: &str) -> io::Result<tempfile::NamedTempFile> {
    let file = tempfile::Builder::new().prefix("liltloom-").suffix(".html").tempfile()?;
    std::fs::write(
        file.path(),
        format!("<!doctype html><meta http-equiv=\"refresh\" content=\"0;url={url}\">"),
    )?;
    Ok(file)
}

fn failed(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::InvalidInput => refusal!(
            InvalidRequest,
            "origin 应形如 http://127.0.0.1:端口",
            "the origin must be like http://127.0.0.1:PORT"
        ),
        _ => {
            refusal!(InvalidInput, "无法启动页面：{error}", "cannot serve the page: {error}"; "换一个 --port，或不指定端口", "Name another --port, or none")
        }
    }
}
