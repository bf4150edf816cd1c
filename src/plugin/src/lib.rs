//! Writing a Pulumi provider: values, secrets, unknowns, typed resources, schema and serving.
