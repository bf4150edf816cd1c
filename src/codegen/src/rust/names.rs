//! Rust names for a schema's members. Keywords gain a `_`; a name that is taken gains a word, and then a number.

use std::collections::{BTreeMap, BTreeSet};

use heck::{ToSnakeCase, ToUpperCamelCase};

use crate::{
    Package,
    schema::{Property, Token, Type, TypeKind},
};

pub type ModulePath = Vec<String>;

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct super \
    trait true try type typeof unsafe unsized use virtual where while yield";
/// What generated code refers to without a path.
const TYPES_IN_USE: &str = "Self String Option Some None Vec Box Into BTreeMap PhantomData Given Missing K N V";
const MODULES_IN_USE: [&str; 7] = ["lib", "main", "required", "sdk", "std", "pulumi_sdk", "generated"];

fn ascii_words(text: &str) -> String {
    text.chars().map(|letter| if letter.is_ascii_alphanumeric() { letter } else { ' ' }).collect()
}

pub fn snake(text: &str) -> String {
    match ascii_words(text).to_snake_case() {
        name if name.is_empty() => "unnamed".into(),
        name if name.starts_with(|first: char| first.is_ascii_digit()) => format!("_{name}"),
        name if KEYWORDS.split(' ').any(|keyword| keyword == name) => name + "_",
        name => name,
    }
}

pub fn camel(text: &str) -> String {
    match ascii_words(text).to_upper_camel_case() {
        name if name.is_empty() => "Unnamed".into(),
        name if name.starts_with(|first: char| first.is_ascii_digit()) => format!("V{name}"),
        name => name,
    }
}

/// Names that must differ from each other.
#[derive(Clone, Default)]
pub struct Scope(BTreeSet<String>);

impl Scope {
    pub fn reserving<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self(names.into_iter().map(str::to_owned).collect())
    }

    /// Takes `wanted` if it is free, else `wanted` with `suffix`, else that with a number.
    pub fn claim(&mut self, wanted: String, suffix: &str) -> String {
        let longer = format!("{}{suffix}", wanted.trim_end_matches('_'));
        let numbered = (2..).map(|number| format!("{longer}{number}"));
        let mut candidates = [wanted, longer.clone()].into_iter().chain(numbered);
        // Builders' type parameters are R0, R1 and so on.
        let is_parameter = |name: &str| name.strip_prefix('R').is_some_and(|rest| rest.parse::<u16>().is_ok());
        candidates.find(|name| !is_parameter(name) && self.0.insert(name.clone())).unwrap_or_default()
    }
}

/// Where a member is, and what it is called.
pub struct Item {
    pub module: ModulePath,
    pub name: String,
    /// The name of its builder, unless it is never an input.
    pub builder: Option<String>,
}

/// The items of a package by token. Overlays have none, since no plugin serves them.
#[derive(Default)]
pub struct Names {
    pub resources: BTreeMap<String, Item>,
    pub types: BTreeMap<String, Item>,
    pub functions: BTreeMap<String, Item>,
    /// The type names of every module, parents of other modules included.
    pub scopes: BTreeMap<ModulePath, Scope>,
}

impl Names {
    /// Resources choose first, then types, so that what people write most keeps the schema's name.
    pub fn assign(package: &Package) -> Self {
        let mut names = Self::default();
        let provider = (package.provider.token.to_string(), &package.provider.token, "Provider");
        let served = package.resources.iter().filter(|(_, resource)| !resource.is_overlay);
        let resources = served.map(|(key, resource)| (key.clone(), &resource.token, &*resource.token.name));
        for (key, token, name) in [provider].into_iter().chain(resources) {
            let item = names.item(package, token, name, "Resource");
            names.resources.insert(key, item);
        }
        for (key, definition) in &package.types {
            let item = names.item(package, &definition.token, &definition.token.name, "Type");
            names.types.insert(key.clone(), item);
        }
        let inputs = input_objects(package);
        let built = names.types.iter_mut().filter(|(key, _)| inputs.contains(key.as_str()));
        for (_, item) in names.resources.iter_mut().chain(built) {
            let scope = names.scopes.entry(item.module.clone()).or_default();
            item.builder = Some(scope.claim(format!("{}Builder", item.name), ""));
        }
        let mut function_scopes = BTreeMap::<_, Scope>::new();
        for (key, function) in package.functions.iter().filter(|(_, function)| !function.is_overlay) {
            if !function.is_method {
                let module = names.module(package, &function.token);
                let name = function_scopes.entry(module.clone()).or_default().claim(snake(&function.token.name), "_");
                names.functions.insert(key.clone(), Item { module, name, builder: None });
            }
        }
        names
    }

    fn item(&mut self, package: &Package, token: &Token, name: &str, suffix: &str) -> Item {
        let module = self.module(package, token);
        let name = self.scopes.entry(module.clone()).or_default().claim(camel(name), suffix);
        Item { module, name, builder: None }
    }

    fn module(&mut self, package: &Package, token: &Token) -> ModulePath {
        let levels = package.module_of(token).split('/').filter(|level| !level.is_empty()).map(snake);
        let path: ModulePath =
            levels.map(|name| if MODULES_IN_USE.contains(&&*name) { name + "_" } else { name }).collect();
        for depth in 0..=path.len() {
            self.scopes.entry(path[..depth].to_vec()).or_insert_with(|| Scope::reserving(TYPES_IN_USE.split(' ')));
        }
        path
    }
}

/// The tokens of the object types that some input can hold.
fn input_objects(package: &Package) -> BTreeSet<&str> {
    let resources = package.resources.values().chain([&package.provider]).flat_map(|resource| &resource.inputs);
    let functions = package.functions.values().flat_map(|function| &function.inputs);
    let mut pending: Vec<&Type> = resources.chain(functions).map(|property| &property.ty).collect();
    let mut found = BTreeSet::new();
    while let Some(ty) = pending.pop() {
        match ty {
            Type::Array(inner) | Type::Map(inner) => pending.push(inner),
            Type::Union(members) => pending.extend(members),
            Type::Named(token) => {
                if let Some(properties) = object(package, token).filter(|_| found.insert(token.as_str())) {
                    pending.extend(properties.iter().map(|property| &property.ty));
                }
            }
            _ => {}
        }
    }
    found
}

/// The properties of a named type, unless it is an enum.
pub fn object<'a>(package: &'a Package, token: &str) -> Option<&'a [Property]> {
    if let TypeKind::Object(properties) = &package.types.get(token)?.kind { Some(properties) } else { None }
}
