//! `aicf import` of an OpenAPI file.

use serde_json::{Value, json};

use crate::project::{Project, Run};

fn shared(name: &str) -> Value {
    json!({ "$ref": format!("#/components/schemas/{name}") })
}

fn content(schema: Value) -> Value {
    json!({ "required": true, "content": { "application/json": { "schema": schema } } })
}

fn clinic() -> Value {
    let id = json!({ "name": "id", "in": "path", "required": true, "schema": { "type": "string" } });
    let pet = json!({ "type": "object", "required": ["id", "name"], "properties": {
        "id": { "type": "string", "readOnly": true },
        "name": { "type": "string", "maxLength": 9 },
        "state": { "type": "string", "default": "well" },
        "chip": { "type": "string", "writeOnly": true },
        "mother": shared("Pet"),
    } });
    json!({
        "openapi": "3.0.3",
        "paths": { "/pets/{id}": {
            "parameters": [id],
            "get": { "operationId": "getPet", "tags": ["read"], "responses": { "200": content(shared("Pet")) } },
            "put": { "operationId": "setPet", "summary": "Set it.", "requestBody": content(shared("Pet")) },
            "patch": { "operationId": "editPet", "requestBody": content(shared("Pet")), "responses": { "200": content(shared("Pet")) } },
            "delete": {},
        } },
        "components": { "schemas": { "Pet": pet } },
    })
}

fn import(project: &Project, api: &Value, options: &str) -> Run {
    project.write("api.json", api);
    project.aicf(&format!("import api.json {options} --domain vet --out aicf"))
}

/// The one operation `POST /a`, imported. Gives what the command said, and the manifest if there is one.
fn import_one(operation: Value, schemas: Value) -> (Project, String, Option<Value>) {
    let project = Project::new();
    let api = json!({ "openapi": "3.1.0", "paths": { "/a": { "post": operation } }, "components": { "schemas": schemas } });
    let said = import(&project, &api, "--all").stderr;
    let manifest = project.path("aicf").exists().then(|| project.aicf("expand").exits(0).json()[0].take());
    (project, said, manifest)
}

#[test]
fn operations_are_chosen_by_id_route_or_tag() {
    let project = Project::new();
    project.write("api.json", clinic());
    assert!(
        project.aicf("import api.json --domain vet --out aicf").exits(1).stderr.contains("`--operations`")
    );
    assert!(
        import(&project, &clinic(), "--operations getPet,setPat")
            .exits(1)
            .stderr
            .contains("did you mean `setPet`")
    );
    assert!(!project.path("aicf").exists());
    let listed = project.aicf("import api.json --list").exits(0).stdout;
    assert!(listed.contains("PUT /pets/{id}  setPet  Set it.\n") && listed.lines().count() == 4, "{listed}");
    assert!(
        import(&project, &clinic(), "--tags read --operations setPet")
            .exits(0)
            .stdout
            .starts_with("Imported 2 of 2")
    );
}

#[test]
fn a_method_decides_the_type_and_the_window() {
    let project = Project::new();
    import(&project, &clinic(), "--all").exits(0);
    project.aicf("validate").exits(0);
    let manifests = project.aicf("expand").exits(0).json();
    let (delete, get) = (&manifests[0], &manifests[2]);
    assert_eq!(
        (&delete["id"], &delete["side_effects"]["deletes_records"]),
        (&json!("vet.tools.delete_pets_id"), &json!(true))
    );
    assert_eq!(delete["idempotency"], json!({ "required": true, "key_fields": "all", "window": "0s" }));
    assert_eq!((&get["capability_type"], &get["status"]), (&json!("read_data"), &json!("draft")));
    let parameter =
        json!({ "argument": "id", "name": "id", "in": "path", "style": "simple", "explode": false });
    assert_eq!(
        get["extensions"]["http"],
        json!({ "method": "GET", "path": "/pets/{id}", "parameters": [parameter] })
    );
}

#[test]
fn an_input_has_no_read_only_property_and_no_default_and_an_output_only_types() {
    let project = Project::new();
    import(&project, &clinic(), "--all").exits(0);
    let [input, output] =
        ["input", "output"].map(|side| project.read(&format!("aicf/schemas/vet/{side}/pet.yaml")));
    assert!(
        input.contains("required: [name]") && !input.contains(" id:") && input.contains("chip"),
        "{input}"
    );
    // A default that aicf filled in would overwrite the pet's state on every `PATCH`.
    assert!(!input.contains("default:") && input.contains(r#"Default: \"well\"."#), "{input}");
    assert!(["required", "maxLength", "chip", "well"].iter().all(|word| !output.contains(word)), "{output}");
}

#[test]
fn a_property_that_one_part_marks_read_only_is_gone_from_the_others() {
    let base = json!({ "type": "object", "required": ["id"], "properties": { "id": { "type": "string" }, "note": {} } });
    let marked = json!({ "allOf": [shared("Base"), { "properties": { "id": { "readOnly": true } } }] });
    let (_, _, manifest) = import_one(json!({ "requestBody": content(marked) }), json!({ "Base": base }));
    let part = &manifest.unwrap()["input_schema"]["properties"]["body"]["allOf"][0];
    assert_eq!(*part, json!({ "type": "object", "required": [], "properties": { "note": {} } }));
}

#[test]
fn what_cannot_be_sent_or_read_is_skipped_by_name() {
    let query = |style| json!({ "parameters": [{ "name": "q", "in": "query", "style": style }] });
    let binary = json!({ "content": { "application/pdf": {} } });
    for (operation, reason) in [
        (query("matrix"), "`q` has the style `matrix`"),
        (query("tabDelimited"), "`q` has the style `tabDelimited`"),
        (json!({ "requestBody": binary }), "its body is `application/pdf`"),
        (json!({ "responses": { "200": binary } }), "it answers with `application/pdf`"),
        (json!({ "requestBody": content(shared("Gone")) }), "`#/components/schemas/Gone` names nothing"),
        (
            json!({ "requestBody": content(shared("Outer")) }),
            "in the schema `Inner`, `\"file\"` is not a type",
        ),
        (json!({ "requestBody": content(shared("Loop")) }), "refers to itself"),
        (json!({ "requestBody": { "$ref": "#/paths/~1a/post/requestBody" } }), "leads in a circle"),
        (json!(7), "not an object"),
    ] {
        let schemas = json!({ "Outer": { "items": shared("Inner") }, "Inner": { "type": "file" }, "Loop": shared("Loop") });
        let (_, said, manifest) = import_one(operation, schemas);
        assert!(
            manifest.is_none() && said.contains("`POST /a`, was not imported") && said.contains(reason),
            "{said}"
        );
    }
}

#[test]
fn awkward_names_of_schemas_and_parameters_stay_apart() {
    let names = ["Pet", "pet", "../up", "a b%20~/é", ""];
    let schemas: Value = names.iter().map(|name| (*name, json!({ "const": name }))).collect();
    let pointer = |name: &str| name.replace('%', "%25").replace('~', "~0").replace('/', "~1");
    let parameter =
        |(name, schema)| json!({ "name": name, "in": "query", "schema": shared(&pointer(schema)) });
    let parameters: Vec<_> =
        ["Sent<", "Sent>", "a[b]", "a.b", "1"].into_iter().zip(names).map(parameter).collect();
    let (project, said, manifest) = import_one(json!({ "parameters": parameters }), schemas);
    let listed = manifest.unwrap_or_else(|| panic!("{said}"))["extensions"]["http"]["parameters"].take();
    let arguments: Vec<_> =
        listed.as_array().unwrap().iter().map(|parameter| &parameter["argument"]).collect();
    assert_eq!(arguments, ["Sent_lt", "Sent_gt", "a_b", "query_a_b", "_1"]);
    assert_eq!(project.path("aicf/schemas/vet/input").read_dir().unwrap().count(), names.len());
}

#[test]
fn a_second_import_keeps_the_teams_edits_unless_the_schema_has_changed() {
    let (project, mut api) = (Project::new(), clinic());
    import(&project, &api, "--operations getPet").exits(0);
    let file = "aicf/schemas/vet/output/pet.yaml";
    project.write(
        file,
        project.read(file).replace("      name:\n", "      name:\n        x-permission: vet.names\n"),
    );
    import(&project, &api, "--operations editPet").exits(0);
    assert!(
        project.read("aicf/capabilities/vet.tools.edit_pet.yaml").contains("schemas/vet/output/pet.yaml")
    );
    assert!(project.read(file).contains("x-permission"));

    api["components"]["schemas"]["Pet"]["properties"]["age"] = json!({ "type": "integer" });
    assert!(import(&project, &api, "--operations setPet").exits(0).stderr.contains("`schemas/vet_2`"));
    assert!(project.read("aicf/schemas/vet_2/input/pet.yaml").contains("age"));
    project.aicf("validate").exits(0);
}

#[test]
fn check_names_each_tool_that_has_changed_and_says_how() {
    let project = Project::new();
    import(&project, &clinic(), "--operations getPet,setPet").exits(0);
    let check = |edit: &dyn Fn(&mut Value)| {
        let mut api = clinic();
        edit(&mut api);
        import(&project, &api, "--check").stdout
    };
    let longer =
        check(&|api| api["components"]["schemas"]["Pet"]["properties"]["name"]["maxLength"] = 99.into());
    assert!(
        longer.starts_with("2 of 2")
            && longer.contains("- input: `Pet.name`: `maxLength` was `9`, and is `99`"),
        "{longer}"
    );
    let gone = check(&|api| drop(api["paths"]["/pets/{id}"].as_object_mut().unwrap().remove("put")));
    assert!(gone.contains("vet.tools.set_pet (setPet)\n- it is gone") && !gone.contains("getPet"), "{gone}");

    let renamed = |api: &mut Value| {
        *api =
            serde_json::from_str(&api.to_string().replace("/Pet\"", "/Cat\"").replace("\"Pet\"", "\"Cat\""))
                .unwrap()
    };
    let inlined = |api: &mut Value| {
        api["paths"]["/pets/{id}"]["put"]["requestBody"] =
            content(api["components"]["schemas"]["Pet"].clone())
    };
    assert!(check(&renamed).starts_with("0 of 2") && check(&inlined).starts_with("0 of 2"));

    std::fs::remove_file(project.path("aicf/capabilities/vet.tools.set_pet.yaml")).unwrap();
    // The tool of the same name from another API is not this one.
    project.aicf("import api.json --operations setPet --domain zoo --out aicf").exits(0);
    assert!(check(&|_| {}).starts_with("0 of 1"));
}

#[test]
fn a_file_that_cannot_be_read_safely_is_refused_with_its_cause() {
    for (text, cause) in [
        (r#"{"swagger": "2.0", "paths": {}}"#, "is OpenAPI `2.0`"),
        (r#"{"openapi": "3.1.0", "paths": {}}"#, "has no operation"),
        (r#"{"openapi": "3.1.0", "paths": {"/a": {"get": {}}, "/a": {"put": {}}}}"#, "api.json:1:51"),
    ] {
        let project = Project::new();
        project.write("api.json", text);
        let said = project.aicf("import api.json --list").exits(1).stderr;
        assert!(said.contains(cause), "{said}");
    }
}
