use crate::support::facedown;

#[test]
fn an_unknown_flag_is_named() {
    let ran = facedown(&["--frobnicate"]);
    assert_eq!((ran.code, ran.stdout.as_str()), (Some(2), ""));
    assert!(ran.stderr.contains("--frobnicate"), "{}", ran.stderr);
}
