//! Validates JSON against `spec/ccn.schema.json`.

use crate::harness::text_of;
use boon::{Compiler, SchemaIndex, Schemas};
use serde_json::Value;
use std::sync::LazyLock;

/// Compiling also validates the schema itself against its draft.
static SCHEMA: LazyLock<(Schemas, SchemaIndex)> = LazyLock::new(|| {
    let schema = serde_json::from_str(&text_of("spec/ccn.schema.json")).unwrap();
    let mut compiler = Compiler::new();
    compiler.add_resource("urn:ccn", schema).unwrap();
    let mut schemas = Schemas::new();
    let index = compiler.compile("urn:ccn", &mut schemas).unwrap();
    (schemas, index)
});

pub fn validate(record: &Value) -> Result<(), String> {
    let (schemas, index) = &*SCHEMA;
    schemas
        .validate(record, *index)
        .map_err(|error| format!("{error:#}"))
}
