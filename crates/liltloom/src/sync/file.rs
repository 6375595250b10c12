//! The files in the sync folder: a header, a salt, a nonce, the encrypted contents, and a checksum
//! that tells a half-copied file from a wrong passphrase.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use chacha20poly1305::aead::Aead;
use chacha20poly1305::{KeyInit, XChaCha20Poly1305};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::engine::codec;
use crate::error::{Error, Result};
use crate::{Ignored, MAX_INPUT_BYTES, ids};

const MAGIC: &[u8] = b"LILTSYNC";
const VERSION: u8 = 1;
const EXTENSION: &str = "liltloom";

type Salt = [u8; 16];

pub(super) struct Vault<'a> {
    folder: &'a Path,
    passphrase: &'a str,
    keys: BTreeMap<Salt, XChaCha20Poly1305>,
    /// One that opened a file. All machines come to share it, so that one key is derived.
    salt: Option<Salt>,
}

impl<'a> Vault<'a> {
    pub(super) fn new(folder: &'a Path, passphrase: &'a str) -> Self {
        Self { folder, passphrase, keys: BTreeMap::new(), salt: None }
    }

    /// The files that open and those that do not, by name.
    pub(super) fn read_all<T: DeserializeOwned>(
        &mut self,
    ) -> Result<(BTreeMap<String, T>, BTreeMap<String, Ignored>)> {
        let (mut opened, mut ignored) = (BTreeMap::new(), BTreeMap::new());
        // Only the last part is made, or a stick that is not mounted would become a folder.
        let _ = fs::create_dir(self.folder);
        for entry in fs::read_dir(self.folder).map_err(|error| self.unusable(&error))?.flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if !name.contains(&format!(".{EXTENSION}")) || name.ends_with(".part") {
                continue;
            }
            let is_fit =
                entry.metadata().is_ok_and(|it| it.is_file() && it.len() <= MAX_INPUT_BYTES as u64);
            let bytes = if is_fit {
                fs::read(entry.path()).map_err(|_| Ignored::Incomplete)
            } else {
                Err(Ignored::Foreign)
            };
            match bytes.and_then(|bytes| self.open(&bytes)) {
                Ok(contents) => drop(opened.insert(name, contents)),
                Err(why) => drop(ignored.insert(name, why)),
            }
        }
        Ok((opened, ignored))
    }

    fn open<T: DeserializeOwned>(&mut self, bytes: &[u8]) -> std::result::Result<T, Ignored> {
        if !bytes.starts_with(&MAGIC[..MAGIC.len().min(bytes.len())]) {
            return Err(Ignored::Foreign);
        }
        let (body, _) = bytes
            .split_last_chunk()
            .filter(|(body, sum)| blake3::hash(body) == **sum)
            .ok_or(Ignored::Incomplete)?;
        let rest = body
            .get(MAGIC.len()..)
            .and_then(|it| it.strip_prefix(&[VERSION]))
            .ok_or(Ignored::Newer)?;
        let (salt, rest) = rest.split_first_chunk().ok_or(Ignored::Foreign)?;
        let (nonce, sealed) = rest.split_first_chunk::<24>().ok_or(Ignored::Foreign)?;
        let plain = self.key(*salt).decrypt(nonce.into(), sealed).map_err(|_| Ignored::WrongKey)?;
        self.salt = Some(self.salt.map_or(*salt, |it| it.min(*salt)));
        codec::decode(&plain).ok_or(Ignored::Newer)
    }

    pub(super) fn write(&mut self, machine: &str, contents: &impl Serialize) -> Result<()> {
        let (salt, nonce) =
            (self.salt.map_or_else(ids::random_bytes, Ok)?, ids::random_bytes::<24>()?);
        let sealed = self
            .key(salt)
            .encrypt((&nonce).into(), codec::encode(contents).as_slice())
            .expect("it is far below the cipher's limit");
        let mut bytes = [MAGIC, &[VERSION], &salt, &nonce, &sealed].concat();
        bytes.extend(blake3::hash(&bytes).as_bytes());
        let [path, part] =
            ["", ".part"].map(|end| self.folder.join(format!("{machine}.{EXTENSION}{end}")));
        let written = fs::File::create(&part)
            .and_then(|mut file| file.write_all(&bytes).and_then(|()| file.sync_all()));
        written.and_then(|()| fs::rename(&part, path)).map_err(|error| self.unusable(&error))
    }

    /// Argon2id, with 19 MiB and two passes.
    fn key(&mut self, salt: Salt) -> &XChaCha20Poly1305 {
        self.keys.entry(salt).or_insert_with(|| {
            let (mut key, params) =
                ([0; 32], argon2::Params::new(19 << 10, 2, 1, None).expect("these are in range"));
            let argon2 =
                argon2::Argon2::new(argon2::Algorithm::Argon2id, argon2::Version::V0x13, params);
            argon2
                .hash_password_into(self.passphrase.as_bytes(), &salt, &mut key)
                .expect("the lengths are in range");
            XChaCha20Poly1305::new(&key.into())
        })
    }

    fn unusable(&self, error: &io::Error) -> Error {
        let (folder, cause) = (self.folder.display(), error.kind());
        refusal!(InvalidInput, "用不了同步文件夹 {folder}：{cause}", "cannot use the sync folder {folder}: {cause}";
            "检查路径和权限；U 盘或网盘是否已挂载", "Check the path and its permissions, and that its drive is mounted")
    }
}
