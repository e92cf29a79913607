use aicf_runtime::PendingCall;

fn approve(mut pending: PendingCall) {
    let _ = pending.approve("approval-1");
}

fn reject(pending: PendingCall) {
    let _ = pending.reject();
}

fn main() {}
