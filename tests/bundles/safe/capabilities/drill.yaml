id: safe.door.drill
status: disabled
capability_type: read_data
model_description: Drill the safe.
authorization: { permissions: [safe] }
input_schema: { type: object }
