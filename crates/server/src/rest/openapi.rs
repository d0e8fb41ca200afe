//! The OpenAPI document, with a typed operation for each skill.

use std::collections::BTreeMap;

use agent_skills_core::{ErrorCode, ErrorKind, PlatformError};
use agent_skills_runtime::Entry;
use agent_skills_runtime::tools::{self, Format};
use heck::{ToLowerCamelCase, ToUpperCamelCase};
use serde_json::{Map, Value, json};

use super::status;
use crate::Server;

pub(super) fn document(server: &Server) -> Value {
    let mut document = json!({
        "openapi": "3.1.0",
        "info": { "title": server.name, "version": server.version },
        "paths": fixed_paths(),
        "components": { "schemas": { "Skill": skill_schema(), "Failure": failure_schema() } },
    });
    for entry in server.registry.entries() {
        let (name, contract) = (entry.name().to_upper_camel_case(), entry.contract());
        let schemas = &mut document["components"]["schemas"];
        schemas[format!("{name}Input")] = tools::input_schema(contract);
        schemas[format!("{name}Output")] = tools::output_schema(contract);
        document["paths"][format!("/v1/skills/{}/call", entry.name())] =
            json!({ "post": call(entry, &name) });
    }
    document
}

fn call(entry: &Entry, name: &str) -> Value {
    let contract = entry.contract();
    let mut request = holding(named(&format!("{name}Input")));
    let mut success = response(&contract.success, named(&format!("{name}Output")));
    for example in &contract.examples {
        for (body, value) in [(&mut request, &example.input), (&mut success, &example.output)] {
            body["content"]["application/json"]["examples"][&example.name] =
                json!({ "value": value });
        }
    }
    request["required"] = true.into();

    let mut codes = BTreeMap::<u16, Vec<&str>>::new();
    for error in &contract.errors {
        codes.entry(error.kind.http_status()).or_default().push(&error.code);
    }
    for info in PlatformError::ALL {
        codes.entry(status(&info.because("")).as_u16()).or_default().push(info.code);
    }
    let failure = |(status, codes): (u16, Vec<_>)| {
        (status.to_string(), response(&codes.join(", "), named("Failure")))
    };
    let success = [("200".to_owned(), success)];
    json!({
        "operationId": format!("call-{}", entry.name()).to_lower_camel_case(),
        "summary": format!("{} {}", entry.name(), entry.version()),
        "description": tools::description(contract),
        "tags": [contract.domain],
        "requestBody": request,
        "responses": success.into_iter().chain(codes.into_iter().map(failure)).collect::<Map<_, _>>(),
    })
}

fn fixed_paths() -> Value {
    let operation = |id: &str, summary: &str, answer: Value| {
        let failure = response("The request is refused.", named("Failure"));
        let responses = json!({ "200": response(summary, answer), "4XX": failure });
        json!({ "operationId": id, "summary": summary, "responses": responses })
    };
    let parameter = |name: &str, place: &str, schema: Value| json!([{ "name": name, "in": place, "required": true, "schema": schema }]);
    let object = || json!({ "type": "object" });
    let list_of = |item: Value| json!({ "type": "array", "items": item });

    let list = operation("listSkills", "Every skill.", list_of(named("Skill")));
    let mut show = operation("showSkill", "A skill, with its whole contract.", named("Skill"));
    show["parameters"] = parameter("name", "path", json!({ "type": "string" }));
    let mut define = operation("listTools", "A model's `tools` parameter.", list_of(object()));
    let formats: Vec<_> = Format::ALL.iter().map(|format| format.as_str()).collect();
    define["parameters"] =
        parameter("format", "query", json!({ "type": "string", "enum": formats }));
    let mut answer =
        operation("answerToolCall", "The answer to an OpenAI or Anthropic tool call.", object());
    answer["requestBody"] = holding(object());
    answer["requestBody"]["required"] = true.into();
    json!({
        "/v1/skills": { "get": list },
        "/v1/skills/{name}": { "get": show },
        "/v1/tools": { "get": define },
        "/v1/tool-calls": { "post": answer },
        "/healthz": { "get": operation("checkHealth", "The server is up.", object()) },
    })
}

fn skill_schema() -> Value {
    let text = json!({ "type": "string" });
    record(json!({
        "name": text,
        "version": text,
        "description": text,
        "domain": text,
        "owner": text,
        "effect": text,
        "ready": { "type": "boolean" },
        "missing_settings": { "type": "array", "items": text },
    }))
}

fn failure_schema() -> Value {
    let text = json!({ "type": "string" });
    let mut actions: Vec<_> = ErrorKind::ALL.iter().map(|kind| kind.action()).collect();
    actions.dedup();
    let error = record(json!({
        "kind": { "type": "string", "enum": ErrorKind::ALL },
        "code": text,
        "action": { "type": "string", "enum": actions },
        "message": text,
        "hint": text,
        "details": { "type": "object" },
    }));
    record(json!({ "error": error }))
}

/// An object that always has these properties.
fn record(properties: Value) -> Value {
    let names: Vec<_> = properties.as_object().into_iter().flat_map(Map::keys).collect();
    json!({ "type": "object", "properties": properties, "required": names })
}

fn named(schema: &str) -> Value {
    json!({ "$ref": format!("#/components/schemas/{schema}") })
}

fn holding(schema: Value) -> Value {
    json!({ "content": { "application/json": { "schema": schema } } })
}

fn response(description: &str, schema: Value) -> Value {
    let mut response = holding(schema);
    response["description"] = description.into();
    response
}
