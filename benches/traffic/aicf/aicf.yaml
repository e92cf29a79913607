name_prefix: ""
defaults:
  authorization: { permissions: [use], tenant_scoped: false, requires_user_context: false }
