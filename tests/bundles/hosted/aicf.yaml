providers: [anthropic]
defaults:
  authorization: { permissions: [net.use], tenant_scoped: false, requires_user_context: false }
types:
  formats: { ipv4: std::net::Ipv4Addr, port: u16, range: std::ops::Range<u8>, hosts: "std::collections::BTreeSet<String>" }
  schemas:
    "schemas/common.yaml#/$defs/Label": crate::Label
    "schemas/api.yaml#/components/schemas/Span": std::ops::Range<u8>
