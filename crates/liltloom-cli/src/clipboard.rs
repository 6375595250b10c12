//! Copying through the system's own program. On X11 and Wayland a library would have to keep us
//! running, since the text lives only as long as the process that offers it.

use std::io::{self, Write};
use std::process::{Command, Stdio};

use liltloom::Result;

use crate::locale::t;

const FROM_STDIN: &str =
    "[Console]::InputEncoding = [Text.Encoding]::UTF8; Set-Clipboard ([Console]::In.ReadToEnd())";
const PROGRAMS: [(&str, &[&str]); 5] = [
    ("pbcopy", &[]),
    ("wl-copy", &[]),
    ("xclip", &["-selection", "clipboard"]),
    ("xsel", &["--clipboard", "--input"]),
    ("powershell.exe", &["-NoProfile", "-Command", FROM_STDIN]),
];

/// Gives what to tell the user.
pub(crate) fn copy(text: &str) -> Result<&'static str> {
    let takes = |(program, arguments): (&str, &[&str])| -> io::Result<bool> {
        let mut command = Command::new(program);
        // pbcopy reads the locale's encoding.
        command.args(arguments).env("LC_CTYPE", "UTF-8");
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        let written = child.stdin.take().map(|mut input| input.write_all(text.as_bytes()));
        Ok(child.wait()?.success() && written.transpose().is_ok())
    };
    match PROGRAMS.into_iter().any(|program| takes(program).unwrap_or(false)) {
        true => {
            Ok(t("已复制，粘贴到对话开头即可。", "Copied. Paste it at the start of your chat."))
        }
        false => {
            Err(refusal!(InvalidInput, "没有可用的剪贴板", "there is no clipboard to copy to";
            "安装 wl-clipboard 或 xclip，或去掉 --copy 手动复制",
            "Install wl-clipboard or xclip, or leave out --copy and copy by hand"))
        }
    }
}
