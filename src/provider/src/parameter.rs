//! A parameter's value, which follows the build.

use pulumi_coder_model::{FormType, Parameter, Rules};
use pulumi_coder_plugin::{Call, Check, Created, Diff, Error, Map, Marks, Replace, Resource, Result, State, Value};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Coder, plain::random_uuid};

pub(crate) struct ParameterResource;

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ParameterOutputs {
    /// The value in this build, as text whatever the type.
    value: String,
    /// Whether the parameter has a default.
    optional: bool,
    /// The default, as text.
    default: Option<String>,
    /// The control in the form.
    form_type: FormType,
}

/// Whether all inputs that decide the value are known.
fn is_settled(marks: &Marks) -> bool {
    ["name", "type", "formType", "default", "options", "validation", "when"].iter().all(|path| marks.is_known(path))
}

fn outputs(coder: &Coder, parameter: &Parameter) -> Result<ParameterOutputs> {
    Ok(ParameterOutputs {
        value: parameter.resolve(&coder.context()).map_err(Error::new)?,
        optional: parameter.default.is_some(),
        default: parameter.default.clone(),
        form_type: parameter.resolved_form_type(),
    })
}

impl Resource for ParameterResource {
    type Provider = Coder;
    type Inputs = Parameter;
    type Outputs = ParameterOutputs;

    const NAME: &'static str = Parameter::NAME;
    const NOUN: &'static str = Parameter::NOUN;
    const REPLACE: Replace = Replace::Never;

    async fn check(
        coder: &Coder,
        call: &Call,
        inputs: &Parameter,
        _: Option<&Parameter>,
        check: &mut Check,
    ) -> Result<()> {
        let mut parameter = inputs.clone();
        if check.is_known("name") && !check.is_given("name") {
            parameter.name = call.urn().name().to_owned();
            check.set("name", call.urn().name());
        }
        parameter.check(check);
        // A faulty declaration would only make its value look faulty too.
        if check.failures().is_empty()
            && is_settled(check)
            && let Err(problem) = parameter.resolve(&coder.context())
        {
            check.fail("", problem);
        }
        Ok(())
    }

    async fn diff(coder: &Coder, call: &Call, old: &State<Self>, parameter: &Parameter, diff: &mut Diff) -> Result<()> {
        if !is_settled(call) || outputs(coder, parameter)?.value != old.outputs.value {
            diff.update("value");
        }
        Ok(())
    }

    fn preview(coder: &Coder, call: &Call, parameter: &Parameter, _: Option<&State<Self>>) -> Map {
        let known = |paths: &[&str], value: Value| match paths.iter().all(|path| call.is_known(path)) {
            true => value,
            false => Value::Unknown,
        };
        let value = parameter.resolve(&coder.context()).ok().filter(|_| is_settled(call));
        Map::from([
            ("value".to_owned(), value.map_or(Value::Unknown, Value::from)),
            ("optional".to_owned(), known(&["default"], parameter.default.is_some().into())),
            ("default".to_owned(), known(&["default"], parameter.default.clone().into())),
            (
                "formType".to_owned(),
                known(&["formType", "type", "options"], parameter.resolved_form_type().as_str().into()),
            ),
        ])
    }

    fn secret_outputs(_: &Call, parameter: &Parameter) -> &'static [&'static str] {
        if parameter.secret { &["value"] } else { &[] }
    }

    async fn create(coder: &Coder, _: &Call, parameter: &Parameter) -> Result<Created<ParameterOutputs>> {
        Ok(Created::new(random_uuid(), outputs(coder, parameter)?))
    }

    async fn update(coder: &Coder, _: &Call, _: State<Self>, parameter: &Parameter, _: &Diff) -> Result<Self::Outputs> {
        outputs(coder, parameter)
    }
}
