//! Work on another thread.

use std::sync::mpsc;

use nightjar_core::Job;
use nightjar_testkit::wait_until;

#[test]
fn a_panic_wakes_the_owner_and_is_reported() {
    let (wake, woken) = mpsc::channel();
    let job = Job::<()>::spawn(|_| panic!("out of {}", "cheese"), move || _ = wake.send(()));
    wait_until("the job to end", || woken.try_recv().is_ok());
    let report = job.take().expect("a result").expect_err("a panic").to_string();
    assert!(report.contains("out of cheese"), "{report}");
}
