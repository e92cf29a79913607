id: staff.employee.list
capability_type: read_data
model_description: List the staff.
authorization: { permissions: [salary.raise] }
input_schema: { type: object }
