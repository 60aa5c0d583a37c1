//! Figures for Prometheus.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

use crate::Backend;

type Labelled<Metric> = Family<[(&'static str, &'static str); 1], Metric>;

pub(crate) struct Metrics {
    registry: Registry,
    pub calls: Labelled<Counter>,
    pub refusals: Family<[(&'static str, String); 1], Counter>,
    pub matches: Labelled<Counter>,
    pub waits: Histogram,
    present: Labelled<Gauge>,
}

impl Metrics {
    pub fn new() -> Self {
        let mut metrics = Self {
            registry: Registry::with_prefix("soccar"),
            calls: Family::default(),
            refusals: Family::default(),
            matches: Family::default(),
            waits: Histogram::new([1.0, 5.0, 15.0, 30.0, 60.0, 120.0, 300.0]),
            present: Family::default(),
        };
        let Self { registry, calls, refusals, matches, waits, present } = &mut metrics;
        registry.register("calls", "Calls, by service", calls.clone());
        registry.register("refusals", "Calls that failed, by error", refusals.clone());
        registry.register("matches", "Matches that have ended, by outcome", matches.clone());
        registry.register(
            "search_seconds",
            "How long searches took to find a match",
            waits.clone(),
        );
        registry.register("present", "What there is now, by kind", present.clone());
        metrics
    }
}

impl Backend {
    /// The metrics, in the OpenMetrics text format.
    pub(crate) fn metrics_text(&self) -> String {
        for (kind, count) in self.lobby().counts() {
            self.metrics.present.get_or_create(&[("kind", kind)]).set(count as i64);
        }
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.metrics.registry)
            .expect("a string takes any text");
        text
    }
}
