//! Building a registry, and finding a skill in it.

use agent_skills_core::prelude::*;
use agent_skills_runtime::Registry;

use crate::calls::{Input, PlanOrder, QueryStock, Stock};

mod next {
    use super::*;

    #[skill(manifest = "version = '2.0.0-rc.1'")]
    pub(super) async fn query_stock(_: Input) -> Result<Stock> {
        std::future::pending().await
    }
}

#[test]
fn a_missing_callee_prints_the_line_to_add() {
    let line = r#"skill-query-stock = { version = "1.2", registry = "…" }"#;
    let absent = Registry::builder().skill::<PlanOrder>().build().unwrap_err();
    let absent = format!("{absent:?}");
    assert!(absent.contains(line) && absent.contains("skill_query_stock::QueryStock"), "{absent}");

    let too_new = Registry::builder().skill::<PlanOrder>().skill::<next::QueryStock>().build();
    let too_new = too_new.unwrap_err().to_string();
    assert!(too_new.contains(line) && too_new.contains("has 2.0.0-rc.1"), "{too_new}");
}

#[test]
fn a_skill_may_be_added_twice_but_not_at_two_versions() {
    let once = || Registry::builder().skill::<QueryStock>();
    assert_eq!(once().skill::<QueryStock>().build().unwrap().entries().len(), 1);
    let error = once().skill::<next::QueryStock>().build().unwrap_err();
    assert_eq!(
        error.to_string(),
        "query-stock is registered at both 1.4.0 and 2.0.0-rc.1; keep one"
    );
}

#[test]
fn a_requirement_pins_as_in_cargo() {
    let registry = Registry::builder().skill::<QueryStock>().build().unwrap();
    for target in ["query-stock", "query-stock@1", "query-stock@1.2.3", "query-stock@=1.4.0"] {
        assert_eq!(registry.resolve(target).unwrap().version().to_string(), "1.4.0");
    }
    for target in [
        "query-stock@2",
        "query-stock@1.5",
        "query-stock@=1.2.3",
        "query-stock@",
        "query-stock@new",
    ] {
        assert!(
            registry.resolve(target).unwrap_err().is(PlatformError::VersionMismatch),
            "{target}"
        );
    }
    assert_eq!(registry.resolve("Query_Stock").unwrap_err().hint, "Did you mean query-stock?");
}

#[test]
fn a_pre_release_counts_as_the_release_it_leads_to() {
    let registry = Registry::builder().skill::<next::QueryStock>().build().unwrap();
    assert!(
        registry.resolve("query-stock@2").is_ok()
            && registry.resolve("query-stock@=2.0.0-rc.1").is_ok()
    );
    assert!(registry.resolve("query-stock@1").is_err());

    let with_old_types = registry.call_blocking::<QueryStock>(Input::builder().sku("tea").build());
    assert!(with_old_types.unwrap_err().is(PlatformError::VersionMismatch));
}

#[test]
fn http_is_there_or_its_feature_is_asked_for() {
    #[skill(manifest = "capabilities = ['http']")]
    async fn fetch(_: Input) -> Result<Stock> {
        std::future::pending().await
    }

    match Registry::builder().skill::<Fetch>().build() {
        Ok(registry) => assert_eq!(registry.entries().len(), usize::from(cfg!(feature = "http"))),
        Err(error) => assert!(error.to_string().ends_with(r#"features = ["http"] }"#), "{error}"),
    }
}
