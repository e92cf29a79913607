id: demo.person.greet
capability_type: read_data
model_description: Greet a person by name.
authorization: { permissions: [greet] }
input_schema: { type: object, required: [name], properties: { name: { type: string, maxLength: 40 } } }
output_schema: { type: string }
policy:
  deny_if:
    - { rule: blocked, reason: That person does not want greetings. }
