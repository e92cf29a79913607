id: net.host.check
capability_type: read_data
model_description: Check a host.
input_schema: &everywhere
  type: object
  required: [label]
  additionalProperties: { type: integer, format: port }
  properties:
    label: { $ref: "../schemas/common.yaml#/$defs/Label", minLength: 1 }
    note: { $ref: "../schemas/common.yaml#/$defs/Note" }
    port: { type: integer, format: port, default: 80 }
    gateway: { type: [string, "null"], format: ipv4 }
    peers: { type: array, items: { $ref: "../schemas/common.yaml#/$defs/Address" } }
    ports: { type: object, additionalProperties: { type: [integer, "null"], format: port } }
    socket: { type: array, minItems: 2, maxItems: 2, prefixItems: [{ type: string, format: ipv4 }, { type: boolean }] }
    target: { anyOf: [{ type: string, format: ipv4 }, { type: integer, format: port }, { type: boolean }] }
    span: { $ref: "../schemas/api.yaml#/components/schemas/Span" }
    whole_span: { $ref: "../schemas/api.yaml#/components/schemas/Span", required: [end] }
    stepped: { $ref: "../schemas/common.yaml#/$defs/Range", properties: { step: { type: integer } } }
    resolver: { enum: [10.0.0.1, 10.0.0.2], format: ipv4 }
    untyped: { format: port }
    aliases: { type: array, items: { type: string }, format: hosts }
    mislabelled: { type: array, items: { type: string }, format: ipv4 }
output_schema: *everywhere
facts:
  blocked: { type: array, items: { $ref: "../schemas/common.yaml#/$defs/Label" } }
policy:
  deny_if: [{ rule: blocked, when: args.label in facts.blocked, reason: The host is blocked. }]
  approval_required_if: [{ rule: held, when: args.label == 'held', reason: It is held., reviewers: { amend: [label] } }]

allow: [unchecked_keyword]
