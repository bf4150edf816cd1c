//! Every file of this repository that follows from the schemas of its two providers.

use std::io;

use crate::{
    Files, Package, mocks, nodejs, python, reference, rust,
    surface::{NOTICE, Surface},
};

const PACKAGES: [&str; 2] = ["coder", "compute"];

/// Why the files could not be generated.
pub type Error = Box<dyn std::error::Error + Send + Sync>;

/// The generated files, by their paths in the checkout. `read` gives the text of such a path.
pub fn generate(read: impl Fn(&str) -> io::Result<String>) -> Result<Files, Error> {
    let read = |path: &str| read(path).map_err(|cause| format!("{path}: {cause}"));
    let parse = |name| Ok(Package::parse(&read(&format!("sdk/schema/{name}.json"))?)?);
    let packages = PACKAGES.into_iter().map(parse).collect::<Result<Vec<_>, Error>>()?;
    let surfaces = packages.iter().map(Surface::of).collect::<Result<Vec<_>, _>>()?;

    let mut files = Files::new();
    let mut add = |folder: String, generated: Files| {
        files.extend(generated.into_iter().map(|(path, text)| (format!("{folder}/{path}"), text)));
    };
    for surface in &surfaces {
        let name = &surface.package.name;
        add(format!("sdk/python/pulumi_{name}"), python::generate(surface, &["Parameter"]));
        add(format!("sdk/nodejs/{name}"), nodejs::generate(surface));
        let code = rust::generate_own(surface.package)?;
        add(format!("sdk/rust/pulumi-{name}-sdk/src"), [("generated.rs".into(), code)].into());
    }
    for folder in ["sdk/python/pulumi_coder", "sdk/nodejs/coder", "sdk/rust/pulumi-coder-sdk/src"] {
        files.insert(format!("{folder}/mocks.json"), mocks::generate(&surfaces));
    }
    // A dependency of one npm package on the other would make npm ask its registry for our name.
    let runtime = read("sdk/nodejs/coder/runtime.js")?;
    files.insert(
        "sdk/nodejs/compute/runtime.js".into(),
        format!("// {NOTICE} A copy of ../coder/runtime.js.\n{runtime}"),
    );
    files.insert("docs/resources.md".into(), reference::generate(&surfaces));
    Ok(files)
}
