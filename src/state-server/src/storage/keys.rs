//! Each stack's own keys, and what they encrypt.
//!
//! A stack gets a new generation of key at every rotation. The old ones stay, because secrets that they encrypted
//! live on in `Pulumi.<stack>.yaml` files. Sealed data is a format byte, the generation, and the AES-GCM message.

use std::io::{Read, Write};
use std::sync::Arc;

use pulumi_coder_backend::Error as Refusal;
use sqlx::{query, query_as, query_scalar};

use super::{Stack, Storage, Tx};
use crate::crypto::{Key, random};
use crate::error::{Error, Result};
use crate::keyring::MasterKey;

const FORMAT: u8 = 1;
const SECRET: &str = "secret";

/// One generation of one stack's key.
#[derive(Clone)]
pub(super) struct StackKey {
    generation: u32,
    key: Arc<Key>,
}

impl StackKey {
    pub fn seal(&self, context: &str, plaintext: &[u8]) -> Vec<u8> {
        [&[FORMAT][..], &self.generation.to_be_bytes(), &self.key.seal(context, plaintext)].concat()
    }

    fn open(&self, context: &str, sealed: &[u8]) -> Option<Vec<u8>> {
        self.key.open(context, sealed.get(5..)?)
    }

    /// Compresses, then seals.
    pub fn pack(&self, context: &str, text: &[u8]) -> Vec<u8> {
        let mut deflate = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::fast());
        self.seal(context, &deflate.write_all(text).and_then(|()| deflate.finish()).expect("memory is writable"))
    }

    pub fn unpack(&self, context: &str, sealed: &[u8]) -> Result<Vec<u8>> {
        let (compressed, mut text) = (self.open(context, sealed).ok_or_else(|| Error::damaged(context))?, Vec::new());
        flate2::bufread::DeflateDecoder::new(&compressed[..])
            .read_to_end(&mut text)
            .map_err(|_| Error::damaged(context))?;
        Ok(text)
    }
}

fn key_context(stack_id: &str, generation: i64) -> String {
    format!("key {generation} of stack {stack_id}")
}

fn unwrap_key(master: &MasterKey, stack_id: &str, generation: i64, sealed: &[u8]) -> Result<[u8; 32]> {
    let context = key_context(stack_id, generation);
    master.key.open(&context, sealed).and_then(|key| key.try_into().ok()).ok_or_else(|| Error::damaged(&context))
}

async fn put_key(tx: &mut Tx, master: &MasterKey, stack_id: &str, generation: i64, key: &[u8]) -> Result<()> {
    query(
        "INSERT INTO stack_keys (stack_id, generation, master, sealed) VALUES ($1, $2, $3, $4) \
         ON CONFLICT (stack_id, generation) DO UPDATE SET master = excluded.master, sealed = excluded.sealed",
    )
    .bind(stack_id)
    .bind(generation)
    .bind(&master.id)
    .bind(master.key.seal(&key_context(stack_id, generation), key))
    .execute(&mut **tx)
    .await?;
    Ok(())
}

impl Storage {
    pub(super) async fn check_keys(&self) -> Result<()> {
        let in_use = || query_scalar::<_, String>("SELECT value FROM settings WHERE name = 'master key'");
        if in_use().fetch_optional(&self.db.writer).await?.is_none() {
            // Under the write lock, so that two first starts do not each make a key file.
            let mut tx = self.db.begin().await?;
            let claim = query("INSERT INTO settings (name, value) VALUES ('master key', $1) ON CONFLICT DO NOTHING");
            claim.bind(self.keyring.first()?.id).execute(&mut *tx).await?;
            tx.commit().await?;
        }
        self.keyring.find(&in_use().fetch_one(&self.db.writer).await?).map(drop)
    }

    /// The master key in use. The row stays locked, so that a rotation cannot miss a stack that is being made.
    async fn hold_master(&self, tx: &mut Tx) -> Result<MasterKey> {
        let hold =
            query_scalar::<_, String>("UPDATE settings SET value = value WHERE name = 'master key' RETURNING value");
        self.keyring.find(&hold.fetch_one(&mut **tx).await?)
    }

    pub(super) async fn first_key(&self, tx: &mut Tx, stack_id: &str) -> Result<StackKey> {
        let (master, key) = (self.hold_master(tx).await?, random());
        put_key(tx, &master, stack_id, 1, &key).await?;
        Ok(StackKey { generation: 1, key: Arc::new(Key::new(&key)) })
    }

    /// Moves to a new master key, and gives every stack a new key. Returns the master key's id and the count of stacks.
    pub async fn rotate_keys(&self) -> Result<(String, usize)> {
        let mut tx = self.db.begin().await?;
        let (old, newest) = (self.hold_master(&mut tx).await?, self.keyring.newest()?);
        let new = if newest.id == old.id { self.keyring.add()? } else { newest };
        let advance = "UPDATE stacks SET key_generation = key_generation + 1 RETURNING id, key_generation";
        let stacks: Vec<(String, i64)> = query_as(advance).fetch_all(&mut *tx).await?;
        let keys: Vec<(String, i64, Vec<u8>)> =
            query_as("SELECT stack_id, generation, sealed FROM stack_keys").fetch_all(&mut *tx).await?;
        for (stack_id, generation, sealed) in keys {
            put_key(&mut tx, &new, &stack_id, generation, &unwrap_key(&old, &stack_id, generation, &sealed)?).await?;
        }
        for (stack_id, generation) in &stacks {
            put_key(&mut tx, &new, stack_id, *generation, &random::<32>()).await?;
        }
        query("UPDATE settings SET value = $1 WHERE name = 'master key'").bind(&new.id).execute(&mut *tx).await?;
        tx.commit().await?;
        Ok((new.id, stacks.len()))
    }

    async fn key(&self, stack_id: &str, generation: u32) -> Result<Option<StackKey>> {
        let name = (stack_id.to_owned(), i64::from(generation));
        if let Some(key) = self.keys.get(&name) {
            return Ok(Some(StackKey { generation, key }));
        }
        let row = query_as::<_, (String, Vec<u8>)>(
            "SELECT master, sealed FROM stack_keys WHERE stack_id = $1 AND generation = $2",
        );
        let Some((master, sealed)) = row.bind(stack_id).bind(name.1).fetch_optional(&self.db.reader).await? else {
            return Ok(None);
        };
        let key = Arc::new(Key::new(&unwrap_key(&self.keyring.find(&master)?, stack_id, name.1, &sealed)?));
        self.keys.insert(name, key.clone());
        Ok(Some(StackKey { generation, key }))
    }

    pub(super) async fn current_key(&self, stack: &Stack) -> Result<StackKey> {
        let key = self.key(&stack.id, stack.key_generation as u32).await?;
        Ok(key.ok_or_else(|| Refusal::not_found(format!("{} was deleted", stack.name)))?)
    }

    async fn key_named_in(&self, stack: &Stack, sealed: &[u8]) -> Result<Option<StackKey>> {
        match sealed.first_chunk() {
            Some(&[FORMAT, a, b, c, d]) => self.key(&stack.id, u32::from_be_bytes([a, b, c, d])).await,
            _ => Ok(None),
        }
    }

    /// The key of something that the database holds.
    pub(super) async fn key_of(&self, stack: &Stack, sealed: &[u8]) -> Result<StackKey> {
        self.key_named_in(stack, sealed).await?.ok_or_else(|| Error::damaged(&format!("a key of {}", stack.name)))
    }

    pub async fn encrypt(&self, stack: &Stack, plaintexts: &[Vec<u8>]) -> Result<Vec<Vec<u8>>> {
        let key = self.current_key(stack).await?;
        Ok(plaintexts.iter().map(|plaintext| key.seal(SECRET, plaintext)).collect())
    }

    pub async fn decrypt(&self, stack: &Stack, ciphertexts: &[Vec<u8>]) -> Result<Vec<Vec<u8>>> {
        let mut plaintexts = Vec::with_capacity(ciphertexts.len());
        for ciphertext in ciphertexts {
            let plaintext = self.key_named_in(stack, ciphertext).await?.and_then(|key| key.open(SECRET, ciphertext));
            plaintexts.push(plaintext.ok_or_else(|| {
                Refusal::refused(format!(
                    "a secret was not encrypted for {}: it is damaged, or comes from another stack or a deleted one of \
                     this name. Set it again with `pulumi config set --secret`",
                    stack.name
                ))
            })?);
        }
        Ok(plaintexts)
    }
}
