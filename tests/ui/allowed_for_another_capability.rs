use aicf_runtime::{Allowed, Handler};
use support_desk::App;
use support_desk::tools::support::refund::commit_case;
use support_desk::tools::support::ticket::get;

fn refund(app: &App, read: Allowed<get::Capability>) {
    let _ = Handler::<commit_case::Capability>::handle(app, read);
}

fn main() {}
