//! Backups: gzipped JSON lines that either database can write and read. What is sealed stays sealed.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use futures::TryStreamExt;
use serde_json::{Value, json};
use sqlx::{AssertSqlSafe, Row, query, query_scalar};

use super::{Database, Tx};
use crate::error::{Error, Result};
use crate::files::Draft;
use crate::keyring::Keyring;

const FORMAT: &str = "pulumi-state-server backup";
const VERSION: u64 = 1;
const MAX_HEADER: u64 = 1 << 10;
/// A state of the largest size that a server can be set to take, in base64.
const MAX_ROW: u64 = 1280 << 20;

/// The tables and their columns, parents first. `#` marks a number and `*` bytes. Sessions are left out.
const TABLES: [(&str, &str); 9] = [
    ("settings", "name value"),
    ("tokens", "name hash role #created_at"),
    ("aliases", "alias org"),
    ("stacks", "id org project name gitlab_path tags protection manual_lock #key_generation last_update"),
    ("stack_keys", "stack_id #generation master *sealed"),
    (
        "updates",
        "id stack_id #version kind #dry_run status actor *details changes #started_at #ended_at token_hash lease_hash \
         #lease_expires_at state_id #resource_count #saves #sequence",
    ),
    ("states", "update_id #part project name *sealed"),
    ("events", "update_id #sequence *sealed"),
    ("audit", "id #at action actor job org project stack detail"),
];

fn list(columns: &str) -> String {
    columns.replace(['#', '*'], "").replace(' ', ", ")
}

impl Database {
    /// Writes the database as it is at one moment, while servers go on using it. Returns the count of stacks.
    pub async fn back_up(&self, path: &Path) -> Result<u64> {
        let failed = |error: std::io::Error| Error::file(path, error);
        let (mut tx, mut draft, mut stacks) = (self.snapshot().await?, Draft::new(path).map_err(failed)?, 0);
        let mut out = flate2::write::GzEncoder::new(&mut draft.file, flate2::Compression::fast());
        let mut line = |value: Value| out.write_all(format!("{value}\n").as_bytes()).map_err(failed);
        line(json!({ "format": FORMAT, "version": VERSION }))?;
        for (table, columns) in TABLES {
            let mut rows = query(AssertSqlSafe(format!("SELECT {} FROM {table}", list(columns)))).fetch(&mut *tx);
            while let Some(row) = rows.try_next().await? {
                let mut values = vec![Value::from(table)];
                for (index, column) in columns.split(' ').enumerate() {
                    values.push(match &column[..1] {
                        "#" => row.try_get::<i64, _>(index)?.into(),
                        "*" => BASE64_STANDARD.encode(row.try_get::<Vec<u8>, _>(index)?).into(),
                        _ => row.try_get::<String, _>(index)?.into(),
                    });
                }
                stacks += u64::from(table == "stacks");
                line(values.into())?;
            }
        }
        out.finish().map_err(failed)?;
        draft.keep().map_err(failed)?;
        Ok(stacks)
    }

    /// Fills an empty database from a backup, wholly or not at all. Returns the count of stacks.
    pub async fn restore(&self, path: &Path, keyring: &Keyring) -> Result<i64> {
        let damaged = || Error::file(path, "this is not a whole backup of pulumi-state-server; nothing was restored");
        // Gzip's own checksum and length reveal a file that was cut short or changed.
        let gzip = flate2::read::GzDecoder::new(File::open(path).map_err(|error| Error::file(path, error))?);
        let mut lines = BufReader::new(gzip);
        let mut next = |limit| read_line(&mut lines, limit).map_err(|_| damaged());
        let header = next(MAX_HEADER)?.filter(|header| header["format"] == FORMAT).ok_or_else(damaged)?;
        if header["version"] != VERSION {
            return Err(Error::file(path, "a newer pulumi-state-server made this backup; upgrade this one"));
        }
        let mut tx = self.begin().await?;
        let used = query_scalar::<_, i64>("SELECT (SELECT COUNT(*) FROM stacks) + (SELECT COUNT(*) FROM audit)");
        if used.fetch_one(&mut *tx).await? > 0 {
            return Err(Error::Operator("this database is in use; restore into a new one".into()));
        }
        // A server may have started here once, and left its key's id and a first token.
        for clear in ["DELETE FROM settings", "DELETE FROM tokens", "DELETE FROM aliases"] {
            query(clear).execute(&mut *tx).await?;
        }
        while let Some(line) = next(MAX_ROW)? {
            insert(&mut tx, line.as_array().ok_or_else(damaged)?, damaged).await?;
        }
        let master = query_scalar::<_, String>("SELECT value FROM settings WHERE name = 'master key'");
        keyring.find(&master.fetch_optional(&mut *tx).await?.ok_or_else(damaged)?)?;
        let stacks = query_scalar("SELECT COUNT(*) FROM stacks").fetch_one(&mut *tx).await?;
        tx.commit().await?;
        Ok(stacks)
    }
}

/// `None` at the end. A line that passes `limit` is cut there, and so is no JSON.
fn read_line(lines: impl BufRead, limit: u64) -> std::io::Result<Option<Value>> {
    let mut line = Vec::new();
    if lines.take(limit).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    Ok(Some(serde_json::from_slice(&line)?))
}

async fn insert(tx: &mut Tx, line: &[Value], damaged: impl Fn() -> Error) -> Result<()> {
    let (name, values) = line.split_first().ok_or_else(&damaged)?;
    let known = TABLES.into_iter().find(|(table, columns)| name == table && columns.split(' ').count() == values.len());
    let (table, columns) = known.ok_or_else(&damaged)?;
    let places: Vec<_> = (1..=values.len()).map(|place| format!("${place}")).collect();
    let mut insert =
        query(AssertSqlSafe(format!("INSERT INTO {table} ({}) VALUES ({})", list(columns), places.join(", "))));
    for (column, value) in columns.split(' ').zip(values) {
        insert = match &column[..1] {
            "#" => insert.bind(value.as_i64().ok_or_else(&damaged)?),
            "*" => insert.bind(value.as_str().and_then(|text| BASE64_STANDARD.decode(text).ok()).ok_or_else(&damaged)?),
            _ => insert.bind(value.as_str().ok_or_else(&damaged)?),
        };
    }
    Ok(insert.execute(&mut **tx).await.map(drop)?)
}
