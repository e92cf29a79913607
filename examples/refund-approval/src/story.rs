//! The whole flow, with a new process for each step.

use std::process::Command;

use aicf_runtime::HandlerError;

const FILE: &str = "shop.db";

const STEPS: [(&str, &[&str]); 8] = [
    ("A model asks for a refund of $90, which is above the threshold.", &["ask A-100 9000"]),
    ("One supervisor reads the request, and lowers it to $80.", &["list", "amend 1 lead 8000"]),
    ("A second one agrees.", &["approve 1 manager"]),
    ("The call resumes, and drafts the refund.", &["resume 1"]),
    ("The call is spent, so it does not run twice.", &["resume 1"]),
    ("The payout needs an approval of its own.", &["commit 1", "approve 2 lead", "resume 2"]),
    ("The model asks for more, and a supervisor says no.", &["ask A-100 9000", "reject 3 lead"]),
    ("Each request has now ended.", &["list"]),
];

pub fn tell() -> Result<(), HandlerError> {
    let (folder, program) = (tempfile::tempdir()?, std::env::current_exe()?);
    for (caption, commands) in STEPS {
        println!("# {caption}");
        for words in commands {
            println!("$ refund-approval {FILE} {words}");
            let status =
                Command::new(&program).current_dir(&folder).arg(FILE).args(words.split(' ')).status()?;
            if !status.success() {
                return Err(HandlerError::new(format!("`{words}` ended with {status}")));
            }
        }
        println!();
    }
    Ok(())
}
