//! The calls that Pulumi's API lacks: manual locks, protection, old versions and audit events.

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, FromRequestParts, Path, Query, State, rejection::QueryRejection};
use axum::http::{header::AUTHORIZATION, request::Parts};
use axum::routing::{delete, get, post};
use axum::{Json, Router};
use bytes::Bytes;
use pulumi_coder_backend::{Error, Result, StackName};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

use crate::access::{Action, Caller, Grant, Kind, Protection, Role};
use crate::names;
use crate::server::Server;
use crate::storage::AuditFilter;

type Shared = State<Arc<Server>>;
type Reply = Result<Json<Value>>;

const AUDIT_PAGE: i64 = 1000;

pub fn routes() -> Router<Arc<Server>> {
    let stack = |tail: &str| format!("/api/stacks/{{org}}/{{project}}/{{stack}}/{tail}");
    Router::new()
        .route(&stack("lock"), post(lock).delete(unlock))
        .route(&stack("protection"), get(protection).put(protect))
        .route(&stack("versions/{version}"), delete(erase))
        .route(&stack("versions/{version}/restore"), post(restore))
        .route("/api/audit", get(audit))
        .layer(DefaultBodyLimit::max(64 << 10))
}

impl FromRequestParts<Arc<Server>> for Caller {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Self> {
        let token = parts.headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.strip_prefix("token "));
        let token =
            token.ok_or_else(|| Error::unauthorized("this call needs the header `Authorization: token TOKEN`"))?;
        let caller = Caller::new(token.trim(), false);
        server.identify(&caller).await?;
        Ok(caller)
    }
}

/// Takes JSON whatever its content type, as `curl -d` sends it, and however its file was saved.
fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    let wrong = |cause: &dyn std::fmt::Display| Error::refused(format!("the request's JSON is wrong: {cause}"));
    serde_json::from_str(&pulumi_coder_text::decode(body).map_err(|error| wrong(&error))?)
        .map_err(|error| wrong(&error))
}

impl Server {
    pub async fn set_protection(&self, caller: &Caller, grant: &Grant, mut rules: Protection) -> Result<()> {
        if rules.minimum_role < Role::Maintainer || rules.readers.len() > 200 {
            return Err(Error::refused("`minimum_role` is maintainer or owner, and there are at most 200 `readers`"));
        }
        for reader in &mut rules.readers {
            *reader = self.resolve(caller, reader).await?;
            if names::project_id(reader).is_none() {
                return Err(Error::refused(format!("the reader {reader} is no GitLab project; write gl-ID")));
            }
        }
        // Nobody sets a rule that they could not lift again.
        let mut under_new_rules = grant.clone();
        under_new_rules.stack.protection = rules.clone();
        self.require(caller, &under_new_rules, Action::Protect).await?;
        Ok(self.storage.protect(&grant.actor, &grant.stack, &rules).await?)
    }

    /// Narrows `filter` to what the caller may see.
    pub async fn open_audit(&self, caller: &Caller, mut filter: AuditFilter) -> Result<AuditFilter> {
        if !filter.org.is_empty() {
            filter.org = self.open_org(caller, &filter.org, Action::Audit).await?;
        } else if !matches!(self.identify(caller).await?.kind, Kind::Local(Role::Maintainer | Role::Owner)) {
            return Err(Error::forbidden("name an `org` in which you are a Maintainer"));
        }
        Ok(filter)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Lock {
    reason: String,
}

async fn lock(State(server): Shared, caller: Caller, Path(name): Path<StackName>, body: Bytes) -> Reply {
    let Grant { stack, actor, .. } = server.open(&caller, &name, Action::Lock).await?;
    let lock: Lock = if body.is_empty() { Lock::default() } else { parse(&body)? };
    server.storage.lock(&actor, &stack, &lock.reason).await?;
    Ok(Json(json!({})))
}

async fn unlock(State(server): Shared, caller: Caller, Path(name): Path<StackName>) -> Reply {
    let Grant { stack, actor, .. } = server.open(&caller, &name, Action::Lock).await?;
    server.storage.unlock(&actor, &stack).await?;
    Ok(Json(json!({})))
}

async fn protection(State(server): Shared, caller: Caller, Path(name): Path<StackName>) -> Reply {
    Ok(Json(json!(server.open(&caller, &name, Action::Read).await?.stack.protection)))
}

async fn protect(State(server): Shared, caller: Caller, Path(name): Path<StackName>, body: Bytes) -> Reply {
    let grant = server.open(&caller, &name, Action::Protect).await?;
    server.set_protection(&caller, &grant, parse(&body)?).await?;
    Ok(Json(json!({})))
}

#[derive(Deserialize)]
pub struct Version {
    pub version: i64,
}

async fn restore(
    State(server): Shared,
    caller: Caller,
    Path(name): Path<StackName>,
    Path(path): Path<Version>,
) -> Reply {
    let Grant { stack, actor, .. } = server.open(&caller, &name, Action::Write).await?;
    server.storage.restore(&actor, &stack, path.version).await?;
    Ok(Json(json!({})))
}

async fn erase(State(server): Shared, caller: Caller, Path(name): Path<StackName>, Path(path): Path<Version>) -> Reply {
    let Grant { stack, actor, .. } = server.open(&caller, &name, Action::Write).await?;
    server.storage.erase(&actor, &stack, path.version).await?;
    Ok(Json(json!({})))
}

async fn audit(State(server): Shared, caller: Caller, filter: Result<Query<AuditFilter>, QueryRejection>) -> Reply {
    let Query(filter) = filter.map_err(|error| Error::refused(error.body_text()))?;
    let events = server.storage.audit(&server.open_audit(&caller, filter).await?, AUDIT_PAGE).await?;
    let before = events.get(AUDIT_PAGE as usize - 1).map(|event| &event.id);
    Ok(Json(json!({ "events": events, "before": before })))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use pulumi_coder_mutate as mutate;

    use super::*;
    use crate::access::{Source, Standing};

    fn rules() -> Value {
        json!({ "minimum_role": "owner", "source": "ci_only", "readers": ["gl-1"] })
    }

    #[test]
    fn rules_mean_the_same_however_they_were_saved() {
        let expected = Protection { minimum_role: Role::Owner, source: Source::CiOnly, readers: vec!["gl-1".into()] };
        for (form, bytes) in mutate::saved_forms(&format!("{:#}\n", rules())) {
            assert_eq!(parse::<Protection>(&bytes).unwrap(), expected, "{form}");
        }
    }

    proptest! {
        #[test]
        fn fuzz_no_rules_let_a_developer_write_or_a_stranger_read(text in mutate::json_text([rules()])) {
            let Ok(rules) = parse::<Protection>(text.as_bytes()) else { return Ok(()) };
            let developer = Standing { role: Some(Role::Developer), ..Standing::default() };
            prop_assert!(developer.check(Action::Write, &rules).is_err());
            prop_assert!(Standing::default().check(Action::Reference, &rules).is_err());
        }
    }
}
