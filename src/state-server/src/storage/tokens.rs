//! The server's own tokens and browsers' sessions. The database holds only their hashes.

use sqlx::{query, query_as, query_scalar};

use super::{Storage, Tx};
use crate::access::Role;
use crate::crypto::{Key, hash, new_token};
use crate::error::{Error, Result};
use crate::time::now;

pub const TOKEN_PREFIX: &str = "pss-";

async fn insert(tx: &mut Tx, name: &str, role: Role) -> Result<String> {
    let token = format!("{TOKEN_PREFIX}{}", new_token());
    let insert =
        query("INSERT INTO tokens (name, hash, role, created_at) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING");
    match insert.bind(name).bind(hash(&token)).bind(role.as_str()).bind(now()).execute(&mut **tx).await?.rows_affected()
    {
        0 => Err(Error::Operator(format!("there is already a token named {name}; revoke it, or choose another name"))),
        _ => Ok(token),
    }
}

impl Storage {
    /// Makes the token `admin`, once in a database's life, unless it has tokens already.
    pub async fn first_token(&self) -> Result<Option<String>> {
        let mut tx = self.db.begin().await?;
        let claim = query("INSERT INTO settings (name, value) VALUES ('first token', '') ON CONFLICT DO NOTHING");
        let first = claim.execute(&mut *tx).await?.rows_affected() > 0 && self.tokens().await?.is_empty();
        let token = if first { Some(insert(&mut tx, "admin", Role::Owner).await?) } else { None };
        tx.commit().await?;
        Ok(token)
    }

    pub async fn create_token(&self, name: &str, role: Role) -> Result<String> {
        let mut tx = self.db.begin().await?;
        let token = insert(&mut tx, name, role).await?;
        tx.commit().await?;
        Ok(token)
    }

    pub async fn revoke_token(&self, name: &str) -> Result<()> {
        match query("DELETE FROM tokens WHERE name = $1").bind(name).execute(&self.db.writer).await?.rows_affected() {
            0 => Err(Error::Operator("no token has that name; `pulumi-state-server token list` shows them".into())),
            _ => Ok(()),
        }
    }

    /// Each token's name, role and time of creation.
    pub async fn tokens(&self) -> Result<Vec<(String, String, i64)>> {
        Ok(query_as("SELECT name, role, created_at FROM tokens ORDER BY name").fetch_all(&self.db.reader).await?)
    }

    pub async fn token(&self, hash: &str) -> Result<Option<(String, Role)>> {
        let find = query_as::<_, (String, String)>("SELECT name, role FROM tokens WHERE hash = $1");
        let token = find.bind(hash).fetch_optional(&self.db.reader).await?;
        Ok(token.and_then(|(name, role)| Some((name, Role::named(&role)?))))
    }

    /// Keeps `content` under a key that only the returned cookie gives, so not even the master key opens it.
    pub async fn create_session(&self, content: &[u8], seconds: i64) -> Result<String> {
        let cookie = new_token();
        let sealed = Key::derive(cookie.as_bytes(), "session").seal("", content);
        let insert = query("INSERT INTO sessions (hash, sealed, expires_at) VALUES ($1, $2, $3)");
        insert.bind(hash(&cookie)).bind(sealed).bind(now() + seconds).execute(&self.db.writer).await?;
        Ok(cookie)
    }

    pub async fn session(&self, cookie: &str) -> Result<Option<Vec<u8>>> {
        let find = query_scalar::<_, Vec<u8>>("SELECT sealed FROM sessions WHERE hash = $1 AND expires_at > $2");
        let sealed = find.bind(hash(cookie)).bind(now()).fetch_optional(&self.db.reader).await?;
        Ok(sealed.and_then(|sealed| Key::derive(cookie.as_bytes(), "session").open("", &sealed)))
    }

    pub async fn end_session(&self, cookie: &str) -> Result<()> {
        Ok(query("DELETE FROM sessions WHERE hash = $1").bind(hash(cookie)).execute(&self.db.writer).await.map(drop)?)
    }
}
