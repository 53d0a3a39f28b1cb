//! Python examples. A page's blocks are one program, which may count on the zone `example-zone`.

use nubes_tests::{Cloud, Pulumi, Run, fixtures, json};

use super::pages::written;

#[test]
fn the_python_of_each_page_runs_against_the_sandbox() {
    let examples = written(&["python"]);
    assert!(!examples.is_empty());
    for page in examples.chunk_by(|a, b| a.page == b.page) {
        println!("{}", page[0].page);
        let program = Vec::from_iter(page.iter().map(|block| block.code.as_str())).join("\n");
        let cloud = Cloud::default();
        fixtures::of("zones_v2").seed_as(&cloud, "example-zone", json!({}));
        if !program.contains("import pulumi") {
            let folder = tempfile::tempdir().unwrap();
            Run::of(cloud.python(folder.path()).args(["-B", "-c", &program])).ok();
        } else if let Some(pulumi) = Pulumi::on(&cloud) {
            pulumi.write_file("__main__.py", &program);
            pulumi.ok(&["up", "--yes", "--skip-preview"]);
            assert_eq!(pulumi.resources().len(), cloud.take_jobs().len());
        }
    }
}
