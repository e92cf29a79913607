id: courier.tools.cancel_parcel
tool_name: cancelParcel
capability_type: write_commit
model_description: Cancel a parcel.
authorization: { permissions: [courier.tools.cancel_parcel] }
domain: courier
side_effects: [writes_data, deletes_records]
input_schema:
  type: object
  additionalProperties: false
  required: [id]
  properties:
    id:
      type: string
idempotency: { key_fields: all, window: 0s }
# The clerk confirms each call in their MCP client.
policy: { reviewers: { requester: only } }
extensions:
  imported_name: cancelParcel
  http:
    method: DELETE
    path: "/parcels/{id}"
    parameters:
      - argument: id
        name: id
        in: path
        style: simple
        explode: false
