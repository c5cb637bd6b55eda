//! Programs that misbehave.
#![cfg(target_os = "linux")]

mod support;

use std::path::Path;
use std::process::{Command, Stdio};
use support::{read, run, unpack, Folder, Said};

/// A problem `p` of one case, whose answer is 1.
fn problem() -> Folder {
    unpack("//- p/1.in\n1\n//- p/1.out\n1\n")
}

fn judging_script(folder: &Folder, seconds: &str, script: &str) -> Command {
    let mut command = folder.command(&format!("judge p --time-limit {seconds} -- sh -c"));
    command.arg(script);
    command
}

fn judge_script(seconds: &str, script: &str) -> Said {
    run(&mut judging_script(&problem(), seconds, script))
}

fn judge_rust(main: &str) -> Said {
    problem()
        .add(&format!("//- a.rs\n{main}"))
        .xtask("judge p a.rs --time-limit 60 --memory-limit 128")
}

fn is_alive(id: &str) -> bool {
    Path::new("/proc").join(id.trim()).exists()
}

#[test]
fn each_kind_of_fault_gets_its_verdict() {
    judge_script("60", "printf '1 \\r\\n\\n'").expect(0, &["AC"]);
    judge_script("60", "head -c 30000000 /dev/zero >&2; echo 1").expect(0, &["AC"]);
    judge_script("60", "echo 1 1").expect(1, &["WA"]);
    judge_script("60", "echo 1; exit 3").expect(1, &["RE", "exit status: 3"]);
    judge_script("60", "kill -SEGV $$")
        .expect(1, &["RE", "SIGSEGV", "index out of range", "--sanitize"]);
    judge_script("60", "yes").expect(1, &["OLE"]);
    judge_script("0.2", "while :; do :; done").expect(1, &["TLE"]);
    judge_script("0.2", "sleep 600").expect(1, &["TLE", "still waiting"]);
    let said = judge_script("60", "printf '\\033]0;x\\007'").expect(1, &["WA"]);
    assert!(!said.stdout.contains('\x07'));
}

#[test]
fn memory_is_the_programs_own_and_the_stack_is_large() {
    let hog = "fn main() { loop { std::mem::forget(std::hint::black_box(vec![1u8; 1 << 20])) } }";
    judge_rust(hog).expect(1, &["MLE"]);
    let deep = "fn down(n: u32) -> u8 { let frame = [1; 1000]; if n > 0 { down(n - 1); } std::hint::black_box(&frame)[0] }
                fn main() { println!(\"{}\", down(40_000)) }";
    judge_rust(deep).expect(0, &["AC"]);
}

#[test]
fn children_do_not_outlive_the_run() {
    let folder = problem();
    let script = "sleep 600 & echo $! > ids; setsid sleep 600 & echo $! >> ids; echo 1";
    run(&mut judging_script(&folder, "60", script)).expect(0, &["AC"]);
    assert_eq!(read(folder.path("ids")).lines().map(is_alive).collect::<Vec<_>>(), [false, false]);
}

#[test]
fn an_interrupt_leaves_no_process_and_no_folder() {
    let (folder, temporary) = (problem(), tempfile::tempdir().unwrap());
    let mut command = judging_script(&folder, "600", "echo $$ > new; mv new id; exec sleep 600");
    command.env("TMPDIR", temporary.path()).stdout(Stdio::null()).stderr(Stdio::null());
    let (mut judge, file) = (command.spawn().unwrap(), folder.path("id"));
    while !file.exists() && judge.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    run(Command::new("sh").args(["-c", &format!("kill -INT {}", judge.id())])).expect(0, &[]);
    assert_eq!(judge.wait().unwrap().code(), Some(2));
    assert!(!is_alive(&read(file)));
    assert_eq!(temporary.path().read_dir().unwrap().count(), 0);
}

#[test]
fn memory_that_a_child_shares_counts_once_and_its_own_adds_up() {
    let forking = |touch: &str| {
        judge_rust(&format!(
            "extern \"C\" {{ fn fork() -> i32; fn wait(status: *mut i32) -> i32; }}
            fn main() {{
                let mut block = std::hint::black_box(vec![1u8; 80 << 20]);
                if unsafe {{ fork() }} == 0 {{
                    {touch};
                    std::hint::black_box(&mut block);
                    return std::thread::sleep(std::time::Duration::from_secs(1));
                }}
                unsafe {{ wait(&mut 0) }};
                println!(\"{{}}\", block[0]);
            }}"
        ))
    };
    forking("").expect(0, &["AC"]);
    forking("block.fill(2)").expect(1, &["MLE"]);
}
