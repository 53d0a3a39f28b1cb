//! `examples/terraform`, which `cargo xtask demo` runs. Its life is in `modifiers::chain`.

use nubes_tests::Terraform;

#[test]
fn the_example_does_not_take_its_endpoint_from_the_environment_or_a_default() {
    let tf = Terraform::new();
    tf.copy("examples/terraform").apply_fails("api_endpoint");
    assert_eq!(tf.cloud.calls(), [""; 0]);
}
