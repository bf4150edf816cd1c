//! Resources, their methods, and functions.

use super::{
    Module,
    builder::Builder,
    docs, emit,
    names::{Item, Scope, camel, object, snake},
};
use crate::schema::{Docs, Function, Property, Resource, Returns, Type};

const WITH_OPTIONS: &str = "    /// Sets the options.
    pub fn with(self, options: sdk::Options) -> Self {
        Self(self.0.with(options), PhantomData)
    }
";

fn names_where(properties: &[Property], test: fn(&Property) -> bool) -> Vec<&str> {
    properties.iter().filter(|property| test(property)).map(|property| &*property.name).collect()
}

impl Module<'_> {
    pub(super) fn resource(&mut self, resource: &Resource, item: &Item) {
        let (name, builder_name) = (&item.name, item.builder.as_deref().unwrap_or_default());
        let mut code = format!("\n{}#[derive(Clone, Debug)]\n", docs::attributes(&resource.docs, ""));
        emit!(code, "pub struct {name}(sdk::Resource);\nsdk::resource_type!({name});\n\nimpl {name} {{");
        code += &self.resource_type(resource);
        let initial = self.initial(&resource.inputs);
        emit!(code, "    /// Starts declaring one with this logical name.");
        emit!(
            code,
            "    pub fn builder(name: impl Into<String>) -> {builder_name} {{\n        let inputs = {initial};"
        );
        emit!(
            code,
            "        {builder_name}(sdk::Registration::typed(&Self::TYPE, name.into(), inputs), PhantomData)\n    }}"
        );
        if !resource.is_component && resource.token != self.package.provider.token {
            emit!(code, "    /// Starts reading one that something else manages.");
            emit!(
                code,
                "    pub fn lookup(name: impl Into<String>, id: impl sdk::Input<String>) -> sdk::Lookup<Self> {{"
            );
            emit!(
                code,
                "        sdk::Registration::typed(&Self::TYPE, name.into(), sdk::generated::Properties::default())"
            );
            emit!(code, "            .lookup(sdk::Encode::encode(&id), Self)\n    }}");
        }
        let mut scope = Scope::reserving(["builder", "lookup", "clone", "urn"]);
        // Every custom resource has `id()`, which the engine answers even where a provider leaves the property out.
        let is_id = |output: &Property| output.name == "id" && output.ty == Type::String && !resource.is_component;
        for output in resource.outputs.iter().filter(|output| !is_id(output)) {
            let (getter, ty) = (scope.claim(snake(&output.name), "_"), self.output_type(output));
            code += &docs::attributes(&output.docs, "    ");
            emit!(
                code,
                "    pub fn {getter}(&self) -> sdk::Output<{ty}> {{\n        self.0.output({:?})\n    }}",
                output.name
            );
        }
        for (method, token) in &resource.methods {
            let function = &self.package.functions[token];
            let (builder, start) = self.invocation(function, &format!("{name} {method}"), "call");
            code += &docs::attributes(&function.docs, "    ");
            emit!(code, "    pub fn {}(&self) -> {builder} {{", scope.claim(snake(method), "_"));
            emit!(code, "        {builder}({start}.on(&self.0), PhantomData)\n    }}");
        }
        emit!(self.code, "{code}}}");

        let builder = Builder::new(builder_name, &resource.inputs, self.root);
        let mut finish = format!("{WITH_OPTIONS}    /// Declares the resource.\n");
        emit!(finish, "    pub fn register(self, ctx: &sdk::Context) -> {name}{} {{", builder.when_complete());
        emit!(finish, "        {name}(self.0.register(ctx))\n    }}");
        self.builder(&builder, &format!("a [`{name}`]"), "sdk::Registration", &resource.inputs, &finish);
    }

    fn resource_type(&self, resource: &Resource) -> String {
        let (root, token, aliases) = (self.root, resource.token.to_string(), &resource.aliases);
        let kind = if resource.is_component { "Remote" } else { "Custom" };
        let secret = names_where(&resource.outputs, |output| output.secret);
        let mut replacing = names_where(&resource.outputs, |output| output.replace_on_changes);
        replacing.extend(names_where(&resource.inputs, |input| input.replace_on_changes));
        replacing.sort_unstable();
        replacing.dedup();
        format!(
            "    const TYPE: sdk::generated::ResourceType = sdk::generated::ResourceType {{
        package: &{root}::PACKAGE,
        token: {token:?},
        kind: sdk::generated::Kind::{kind},
        secret_outputs: &{secret:?},
        replace_on_changes: &{replacing:?},
        aliases: &{aliases:?},
    }};
"
        )
    }

    pub(super) fn function(&mut self, function: &Function, item: &Item) {
        let (builder, start) = self.invocation(function, &function.token.name, "invoke");
        emit!(self.code, "\n{}pub fn {}() -> {builder} {{", docs::attributes(&function.docs, ""), item.name);
        emit!(self.code, "    {builder}({start}, PhantomData)\n}}");
    }

    /// Writes the builder and the result of a function or method. Gives the builder's name, and what it starts with.
    fn invocation(&mut self, function: &Function, subject: &str, verb: &str) -> (String, String) {
        let name = self.scope.claim(camel(subject) + "Builder", "");
        let (result, scalar) = match &function.returns {
            Returns::Nothing => ("sdk::Value".to_owned(), false),
            Returns::Value(ty) => {
                (self.ty(ty), !matches!(ty, Type::Named(token) if object(self.package, token).is_some()))
            }
            Returns::Object(fields) => {
                let result = self.scope.claim(camel(subject) + "Result", "");
                let about = Docs { description: Some(format!("What [`{name}`] gives.")), deprecation: None };
                self.structure(&result, &about, fields, None);
                (result, false)
            }
        };
        let (root, token) = (self.root, function.token.to_string());
        let builder = Builder::new(&name, &function.inputs, root);
        let mut finish = format!("{WITH_OPTIONS}    /// Makes the call.\n");
        emit!(
            finish,
            "    pub fn {verb}(self, ctx: &sdk::Context) -> sdk::Output<{result}>{} {{",
            builder.when_complete()
        );
        emit!(finish, "        self.0.invoke(ctx)\n    }}");
        self.builder(&builder, &format!("{token:?}"), "sdk::Invocation", &function.inputs, &finish);
        let initial = self.initial(&function.inputs);
        (name, format!("sdk::Invocation::typed(Some(&{root}::PACKAGE), {token:?}, {initial}, {scalar})"))
    }
}
