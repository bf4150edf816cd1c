//! Every link leads somewhere, and every page can be reached.

use pulumi_coder_tests::checkout;

use crate::page::Page;

#[test]
fn links_and_anchors_exist() {
    let mut broken = Vec::new();
    for page in Page::all() {
        for link in page.links.iter().filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let own = checkout().join(&page.path);
            let target = if file.is_empty() { own } else { own.parent().unwrap().join(file) };
            let has_anchor = || Page::open(target.to_str().unwrap()).anchors.iter().any(|one| one == anchor);
            if !target.exists() || !(anchor.is_empty() || has_anchor()) {
                broken.push(format!("{}: {link}", page.path));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn every_page_is_within_two_links_of_the_readme() {
    let mut reached = Page::open("README.md").links;
    for page in Page::all().iter().filter(|page| reached.contains(&page.path)).collect::<Vec<_>>() {
        reached.extend(page.links.iter().map(|link| format!("docs/{link}")));
    }
    for page in Page::all().iter().filter(|page| page.path != "README.md") {
        assert!(reached.contains(&page.path), "nothing leads to {}", page.path);
    }
}
