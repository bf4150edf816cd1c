//! Pulling with the user's credentials, from a one-image registry on loopback that insists on them.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    os::unix::fs::PermissionsExt,
    thread,
};

use serde_json::json;
use sha2::{Digest, Sha256};

use crate::{driver::Provider, sites::Engine};

/// `dev:sesame`
const CREDENTIALS: &str = "ZGV2OnNlc2FtZQ==";
const MANIFEST: &str = "application/vnd.docker.distribution.manifest.v2+json";

fn digest(bytes: &[u8]) -> String {
    format!("sha256:{}", hex::encode(Sha256::digest(bytes)))
}

/// Serves `private:latest`, and gives the registry's address.
fn serve(layer: Vec<u8>) -> String {
    let architecture = if cfg!(target_arch = "aarch64") { "arm64" } else { "amd64" };
    let root = json!({"type": "layers", "diff_ids": [digest(&layer)]});
    let config =
        json!({"architecture": architecture, "os": "linux", "rootfs": root, "config": {}}).to_string().into_bytes();
    let part = |kind: &str, bytes: &[u8]| json!({"mediaType": kind, "size": bytes.len(), "digest": digest(bytes)});
    let manifest = json!({
        "schemaVersion": 2,
        "mediaType": MANIFEST,
        "config": part("application/vnd.docker.container.image.v1+json", &config),
        "layers": [part("application/vnd.docker.image.rootfs.diff.tar.gzip", &layer)],
    });
    let manifest = manifest.to_string().into_bytes();
    let paths = [
        ("/v2/".to_owned(), Vec::new()),
        ("/v2/private/manifests/latest".to_owned(), manifest.clone()),
        (format!("/v2/private/manifests/{}", digest(&manifest)), manifest),
        (format!("/v2/private/blobs/{}", digest(&config)), config),
        (format!("/v2/private/blobs/{}", digest(&layer)), layer),
    ];
    let listener = TcpListener::bind("127.0.0.1:0").expect("a free port");
    let address = listener.local_addr().expect("a bound port").to_string();
    thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            let mut reader = BufReader::new(&client);
            // The engine tries TLS first.
            if !reader.fill_buf().is_ok_and(|start| start.starts_with(b"GET") || start.starts_with(b"HEAD")) {
                continue;
            }
            let head: Vec<String> = reader.lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
            let (status, body) = match paths.iter().find(|(path, _)| head[0].split(' ').nth(1) == Some(path)) {
                _ if !head.contains(&format!("Authorization: Basic {CREDENTIALS}")) => ("401 Unauthorized", &[][..]),
                Some((_, body)) => ("200 OK", &body[..]),
                None => ("404 Not Found", &[][..]),
            };
            let _ = write!(
                client,
                "HTTP/1.1 {status}\r\nConnection: close\r\nWWW-Authenticate: Basic realm=\"test\"\r\n\
                 Content-Type: {MANIFEST}\r\nDocker-Content-Digest: {}\r\nContent-Length: {}\r\n\r\n",
                digest(body),
                body.len()
            );
            let _ = client.write_all(if head[0].starts_with("GET") { body } else { &[] });
        }
    });
    address
}

#[test]
fn a_missing_image_is_pulled_with_stored_or_helped_credentials() {
    let Some(engine) = Engine::docker() else { return };
    let registry = serve(fs::read(engine.scratch().path("rootfs.tar")).unwrap());
    let provider = Provider::start(json!({"dockerHost": engine.host()}));
    let image = format!("{registry}/private");
    let inputs = json!({"image": image, "command": ["/bin/sleep", "600"], "network": "none"});
    let mut container = provider.resource("Container", "pulled");
    container.refuses(inputs.clone(), "`docker login`");

    let helper = format!(
        "#!/bin/sh\n[ \"$1 $(cat)\" = 'get {registry}' ] && echo '{{\"Username\":\"dev\",\"Secret\":\"sesame\"}}'"
    );
    let helper = provider.sandbox.write("bin/docker-credential-test", helper);
    fs::set_permissions(helper, fs::Permissions::from_mode(0o755)).unwrap();
    for config in [json!({"auths": {&registry: {"auth": CREDENTIALS}}}), json!({"credsStore": "test"})] {
        provider.sandbox.write(".docker/config.json", config.to_string());
        container.up(inputs.clone());
        container.delete();
        engine.run(&["rmi", &image]).ok();
    }
    assert_eq!(provider.log().matches(&format!("Pulled {image}")).count(), 2, "{}", provider.log());
}
