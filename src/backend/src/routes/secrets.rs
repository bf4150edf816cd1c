//! Calls that encrypt and decrypt a stack's secrets.

use axum::Json;
use axum::extract::State;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Reply, Shared, done};
use crate::extract::{Body, Caller, Path};
use crate::types::nullable;
use crate::{Error, Result, StackName, Store};

/// Go writes bytes as base64, and no bytes as `null`.
#[derive(Deserialize)]
pub struct Base64(#[serde(deserialize_with = "nullable")] String);

#[derive(Deserialize)]
pub struct One {
    #[serde(alias = "ciphertext")]
    plaintext: Base64,
}

#[derive(Deserialize)]
pub struct Many {
    #[serde(alias = "ciphertexts", deserialize_with = "nullable")]
    plaintexts: Vec<Base64>,
}

fn decode(texts: &[Base64]) -> Result<Vec<Vec<u8>>> {
    let decode = |text: &Base64| BASE64_STANDARD.decode(&text.0).map_err(|_| Error::refused("a secret is not base64"));
    texts.iter().map(decode).collect()
}

fn encode(texts: Vec<Vec<u8>>) -> impl Iterator<Item = Value> {
    texts.into_iter().map(|text| BASE64_STANDARD.encode(text).into())
}

pub async fn encrypt<S: Store>(
    State(store): Shared<S>,
    Caller(caller): Caller<S>,
    Path(name): Path<StackName>,
    Body(One { plaintext }): Body<One>,
) -> Reply {
    let ciphertexts = store.encrypt(&caller, &name, decode(&[plaintext])?).await?;
    Ok(Json(json!({ "ciphertext": encode(ciphertexts).next() })))
}

pub async fn decrypt<S: Store>(
    State(store): Shared<S>,
    Caller(caller): Caller<S>,
    Path(name): Path<StackName>,
    Body(One { plaintext: ciphertext }): Body<One>,
) -> Reply {
    let plaintexts = store.decrypt(&caller, &name, decode(&[ciphertext])?).await?;
    Ok(Json(json!({ "plaintext": encode(plaintexts).next() })))
}

pub async fn batch_encrypt<S: Store>(
    State(store): Shared<S>,
    Caller(caller): Caller<S>,
    Path(name): Path<StackName>,
    Body(Many { plaintexts }): Body<Many>,
) -> Reply {
    let ciphertexts = store.encrypt(&caller, &name, decode(&plaintexts)?).await?;
    Ok(Json(json!({ "ciphertexts": encode(ciphertexts).collect::<Value>() })))
}

pub async fn batch_decrypt<S: Store>(
    State(store): Shared<S>,
    Caller(caller): Caller<S>,
    Path(name): Path<StackName>,
    Body(Many { plaintexts: ciphertexts }): Body<Many>,
) -> Reply {
    let plaintexts = store.decrypt(&caller, &name, decode(&ciphertexts)?).await?;
    let by_ciphertext: Map<_, _> = ciphertexts.into_iter().map(|text| text.0).zip(encode(plaintexts)).collect();
    Ok(Json(json!({ "plaintexts": by_ciphertext })))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Shown {
    secret_name: Option<String>,
    command_name: Option<String>,
}

pub async fn shown<S: Store>(
    State(store): Shared<S>,
    Caller(caller): Caller<S>,
    Path(name): Path<StackName>,
    Body(shown): Body<Shown>,
) -> Reply {
    store.secrets_shown(&caller, &name, &shown.secret_name.or(shown.command_name).unwrap_or_default()).await.map(done)
}
