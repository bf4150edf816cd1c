//! Readable names for organizations. States record them, so one never moves to another project.

use sqlx::{query, query_scalar};

use super::Storage;
use crate::error::Result;

impl Storage {
    pub async fn aliased_org(&self, alias: &str) -> Result<Option<String>> {
        let find = query_scalar("SELECT org FROM aliases WHERE alias = $1");
        Ok(find.bind(alias.to_ascii_lowercase()).fetch_optional(&self.db.reader).await?)
    }

    pub async fn pin_alias(&self, alias: &str, org: &str) -> Result<()> {
        let pin = query("INSERT INTO aliases (alias, org) VALUES ($1, $2) ON CONFLICT DO NOTHING");
        Ok(pin.bind(alias.to_ascii_lowercase()).bind(org).execute(&self.db.writer).await.map(drop)?)
    }

    pub(super) async fn aliases(&self, org: &str) -> Result<Vec<String>> {
        Ok(query_scalar("SELECT alias FROM aliases WHERE org = $1").bind(org).fetch_all(&self.db.reader).await?)
    }
}
