//! Frees an exported state from this server, which alone can decrypt its secrets.

use std::num::NonZeroU32;

use base64::prelude::{BASE64_STANDARD, Engine};
use pulumi_coder_backend::{Deployment, Error as Refusal};
use ring::{aead::NONCE_LEN, pbkdf2};
use serde_json::{Value, json};

use crate::crypto::{Key, random};
use crate::error::Result;
use crate::rewrite::{SIGNATURE, edit};
use crate::storage::{Stack, Storage};

const SECRET: &str = "1b47061264138c4ac30d75fd1eb44270";

/// Decrypts the state's secrets, and encrypts them again as Pulumi's `passphrase` provider does if there is one.
pub async fn export(
    storage: &Storage,
    stack: &Stack,
    state: Deployment,
    passphrase: Option<&str>,
) -> Result<Deployment> {
    let mut ciphertexts = Vec::new();
    let state = edit(state, |tree| {
        if tree["secrets_providers"]["type"].as_str().is_some_and(|kind| kind != "service") {
            return Err(Refusal::refused("another secrets provider encrypts this stack; export it without that flag"));
        }
        each_secret(tree, &mut |secret| {
            ciphertexts
                .push(BASE64_STANDARD.decode(secret["ciphertext"].as_str().unwrap_or_default()).unwrap_or_default());
        });
        Ok(())
    })?;
    let mut plaintexts = storage.decrypt(stack, &ciphertexts).await?.into_iter();
    let provider = passphrase.map(Passphrase::new);
    Ok(edit(state, |tree| {
        each_secret(tree, &mut |secret| {
            let plaintext = plaintexts.next().unwrap_or_default();
            *secret = match &provider {
                Some(provider) => json!({ SIGNATURE: SECRET, "ciphertext": provider.encrypt(&plaintext) }),
                None => json!({ SIGNATURE: SECRET, "plaintext": String::from_utf8_lossy(&plaintext) }),
            };
        });
        if let (Some(provider), true) = (&provider, tree.is_object()) {
            let salt = format!("v1:{}:{}", BASE64_STANDARD.encode(provider.salt), provider.encrypt(b"pulumi"));
            tree["secrets_providers"] = json!({ "type": "passphrase", "state": { "salt": salt } });
        }
        Ok(())
    })?)
}

fn each_secret(value: &mut Value, visit: &mut impl FnMut(&mut Value)) {
    if value[SIGNATURE] == SECRET && value["ciphertext"].is_string() {
        return visit(value);
    }
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| each_secret(item, visit)),
        Value::Object(fields) => fields.values_mut().for_each(|field| each_secret(field, visit)),
        _ => {}
    }
}

struct Passphrase {
    salt: [u8; 8],
    key: Key,
}

impl Passphrase {
    fn new(passphrase: &str) -> Self {
        const ROUNDS: NonZeroU32 = NonZeroU32::new(1_000_000).expect("it is not zero");
        let (salt, mut key) = (random(), [0; 32]);
        pbkdf2::derive(pbkdf2::PBKDF2_HMAC_SHA256, ROUNDS, &salt, passphrase.as_bytes(), &mut key);
        Self { salt, key: Key::new(&key) }
    }

    fn encrypt(&self, plaintext: &[u8]) -> String {
        let sealed = self.key.seal("", plaintext);
        let (nonce, ciphertext) = sealed.split_at(NONCE_LEN);
        format!("v1:{}:{}", BASE64_STANDARD.encode(nonce), BASE64_STANDARD.encode(ciphertext))
    }
}
