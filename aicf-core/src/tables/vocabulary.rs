//! The closed sets of words that manifests use.

use crate::text::named_enum;

named_enum! {
    /// How much an agent may do without a person, from none (`A0`) to all (`A5`).
    pub enum AutonomyTier {
        /// The application acts, not a model.
        A0 = "A0",
        A1 = "A1",
        A2 = "A2",
        A3 = "A3",
        A4 = "A4",
        A5 = "A5",
    }
}

named_enum! {
    /// How much harm a capability can do, in rising order.
    pub enum RiskTier {
        None = "none",
        Low = "low",
        Medium = "medium",
        High = "high",
        Critical = "critical",
    }
}

named_enum! {
    /// Where a capability is in its life. Only an `Active` one runs by default. Any other needs an option
    /// that admits its status.
    pub enum CapabilityStatus {
        Draft = "draft",
        Experimental = "experimental",
        Active = "active",
        Deprecated = "deprecated",
        Disabled = "disabled",
    }
}

named_enum! {
    /// What kind of work a capability does.
    pub enum CapabilityType {
        ReadData = "read_data",
        RetrieveDocuments = "retrieve_documents",
        Compute = "compute",
        WritePrepareOnly = "write_prepare_only",
        WriteCommit = "write_commit",
        ExternalMessagePrepare = "external_message_prepare",
        ExternalMessageSend = "external_message_send",
        WorkflowStart = "workflow_start",
        WorkflowStep = "workflow_step",
        HumanHandoff = "human_handoff",
    }
}

named_enum! {
    /// Something that running a capability does.
    pub enum SideEffect {
        ReadsData = "reads_data",
        WritesData = "writes_data",
        CreatesRecords = "creates_records",
        UpdatesRecords = "updates_records",
        DeletesRecords = "deletes_records",
        SendsExternalMessages = "sends_external_messages",
        ChargesMoney = "charges_money",
        RefundsMoney = "refunds_money",
        ChangesPermissions = "changes_permissions",
        TriggersExternalWorkflow = "triggers_external_workflow",
        Irreversible = "irreversible",
    }
}

impl SideEffect {
    /// Whether the effect calls for at least medium risk and an idempotency key, and keeps a
    /// capability out of ordinary toolsets.
    pub fn is_high_impact(self) -> bool {
        !matches!(self, Self::ReadsData | Self::WritesData | Self::CreatesRecords | Self::UpdatesRecords)
    }
}

named_enum! {
    /// A step that a capability takes part in.
    pub enum LifecycleStep {
        Prepare = "prepare",
        Preview = "preview",
        Approve = "approve",
        Commit = "commit",
        Verify = "verify",
        Audit = "audit",
    }
}

named_enum! {
    /// How much of a value an audit event holds.
    pub enum LogLevel {
        None = "none",
        Summary = "summary",
        Redacted = "redacted",
    }
}

named_enum! {
    /// What is to be done with a capability.
    pub enum Operation {
        /// Offer it to a model.
        Select = "select",
        /// Run a capability that prepares an action.
        Prepare = "prepare",
        /// Run a capability that commits an action.
        Commit = "commit",
        /// Run a capability that does neither, such as a read.
        Invoke = "invoke",
    }
}

impl Operation {
    /// The operation that a call counts as, given whether its capability's lifecycle has the steps `prepare`
    /// and `commit`.
    #[doc(hidden)]
    #[inline]
    pub fn of_call(prepares: bool, commits: bool) -> Self {
        match (prepares, commits) {
            (_, true) => Self::Commit,
            (true, false) => Self::Prepare,
            (false, false) => Self::Invoke,
        }
    }
}

named_enum! {
    /// The result of deciding a call.
    pub enum Status {
        /// The call may run.
        Allowed = "allowed",
        /// The call must wait for reviewers, and nothing else stands in its way.
        ApprovalRequired = "approval_required",
        Denied = "denied",
    }
}
