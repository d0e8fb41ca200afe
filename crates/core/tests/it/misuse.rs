/// The compiler's messages are part of the product, so they are pinned.
#[test]
fn a_misused_macro_says_what_to_write() {
    trybuild::TestCases::new().compile_fail("tests/misuse/*.rs");
}
