//! Unions: an enum to read them as, and the rule that any member can be given in its place.

use std::collections::BTreeSet;

use super::{
    Module,
    builder::Builder,
    emit,
    names::{Scope, object},
};
use crate::schema::Type;

const INTEGERS: [&str; 6] = ["i32", "i64", "u16", "u32", "u64", "usize"];

fn flatten<'a>(members: &'a [Type], flat: &mut Vec<&'a Type>) {
    for member in members {
        match member {
            Type::Union(inner) => flatten(inner, flat),
            _ if flat.contains(&member) => {}
            _ => flat.push(member),
        }
    }
}

impl Module<'_> {
    /// The type of a union, which is written the first time that the module needs it.
    pub(super) fn union(&mut self, given: &[Type]) -> String {
        let mut members = Vec::new();
        flatten(given, &mut members);
        // Reading takes the first member that fits, so an enum or an integer goes before what would swallow it.
        members.sort_by_key(|member| matches!(member, Type::String | Type::Number));
        let types: Vec<_> = members.iter().map(|member| self.ty(member)).collect();
        if let Some(whole) = types.iter().find(|ty| types.len() == 1 || *ty == "sdk::Value") {
            return whole.clone();
        }
        if let Some(name) = self.unions.get(&types) {
            return name.clone();
        }
        let mut scope = Scope::reserving(["Other", "Self"]);
        let variants: Vec<_> = members.iter().map(|member| scope.claim(self.word(member), "Type")).collect();
        let wanted = if variants.len() <= 3 { variants.join("Or") } else { format!("{}OrOthers", variants[0]) };
        let name = self.scope.claim(wanted, "Union");
        self.unions.insert(types.clone(), name.clone());

        let mut code = format!(
            "\n/// One of several types, any of which can be given as it is.\n#[derive(Clone, Debug)]\npub enum {name} {{\n"
        );
        let (mut table, mut impls, mut carriers) = (String::new(), String::new(), BTreeSet::new());
        for ((member, ty), variant) in members.iter().zip(&types).zip(&variants) {
            let is_object = matches!(member, Type::Named(token) if object(self.package, token).is_some());
            let held = if is_object { format!("Box<{ty}>") } else { ty.clone() };
            emit!(code, "    {variant}({held}),");
            emit!(table, "    {variant}({held}){},", self.tag(member, &members));
            for (generics, carrier) in self.carriers(member, ty) {
                // Two lists, or two kinds of number, share their carriers, and a trait is implemented once.
                if carriers.insert(carrier.clone()) {
                    emit!(impls, "impl{generics} sdk::Input<{name}> for {carrier} {{}}");
                }
            }
            impls += &self.builder_impl(member, &name).unwrap_or_default();
        }
        emit!(code, "    /// A value that is none of these.\n    Other(sdk::Value),\n}}");
        self.code += &format!("{code}sdk::union_type!({name} {{\n{table}}});\n{impls}");
        name
    }

    /// A member's part of a name.
    fn word(&self, member: &Type) -> String {
        match member {
            Type::Named(token) => self.names.types[token].name.clone(),
            Type::Resource(token) => self.names.resources.get(token).map_or("Resource", |item| &item.name).to_owned(),
            Type::Array(item) => self.word(item) + "List",
            Type::Map(value) => self.word(value) + "Map",
            Type::Bool => "Bool".into(),
            Type::Integer => "Integer".into(),
            Type::Number => "Number".into(),
            Type::String => "String".into(),
            Type::Asset => "Asset".into(),
            Type::Archive => "Archive".into(),
            Type::Union(_) | Type::Any | Type::Json | Type::External(_) => "Value".into(),
        }
    }

    /// The constant property that tells an object from the other members, as ` "key" = "tag"`.
    fn tag(&self, member: &Type, members: &[&Type]) -> String {
        let constants = |member: &Type| {
            let properties = if let Type::Named(token) = member { object(self.package, token) } else { None };
            let constant = |field: &crate::schema::Property| {
                Some((field.name.clone(), field.constant.as_ref()?.as_str()?.to_owned()))
            };
            properties.into_iter().flatten().filter_map(constant).collect::<Vec<_>>()
        };
        let others: Vec<_> =
            members.iter().filter(|other| **other != member).flat_map(|other| constants(other)).collect();
        let own = constants(member).into_iter().find(|constant| !others.contains(constant));
        own.map(|(key, tag)| format!(" {key:?} = {tag:?}")).unwrap_or_default()
    }

    /// The Rust types that can carry a member, each with its generics.
    fn carriers(&mut self, member: &Type, ty: &str) -> Vec<(String, String)> {
        let plain = |types: &[&str]| types.iter().map(|ty| (String::new(), (*ty).to_owned())).collect::<Vec<_>>();
        match member {
            Type::String => plain(&["str", "String"]),
            Type::Integer => plain(&INTEGERS),
            Type::Number => [plain(&INTEGERS), plain(&["f64"])].concat(),
            Type::Asset => plain(&["sdk::Entry", "sdk::Asset", "sdk::Archive"]),
            Type::Array(item) => {
                let item = self.ty(item);
                vec![
                    (String::new(), format!("sdk::List<{item}>")),
                    (format!("<V: sdk::Input<{item}>>"), "Vec<V>".into()),
                    (format!("<V: sdk::Input<{item}>, const N: usize>"), "[V; N]".into()),
                ]
            }
            Type::Map(value) => {
                let value = self.ty(value);
                let generics = format!("<K: std::convert::AsRef<str>, V: sdk::Input<{value}>>");
                vec![(String::new(), format!("sdk::Map<{value}>")), (generics, "BTreeMap<K, V>".into())]
            }
            _ => plain(&[ty]),
        }
    }

    fn builder_impl(&mut self, member: &Type, union: &str) -> Option<String> {
        let Type::Named(token) = member else { return None };
        let item = &self.names.types[token];
        let path = self.path_to(item, item.builder.as_ref()?);
        Some(Builder::new(&path, object(self.package, token)?, self.root).input_impl(union))
    }
}
