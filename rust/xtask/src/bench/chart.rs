//! The chart of misses by tick rate, as SVG.

const COLORS: [&str; 5] = ["#0a7d32", "#d1495b", "#e08e0b", "#7b5ea7", "#2a7fba"];

/// The plot's edges, in pixels.
const LEFT: f64 = 50.0;
const RIGHT: f64 = 620.0;
const TOP: f64 = 40.0;
const BOTTOM: f64 = 300.0;

/// Percentage points between grid lines.
const GRID: usize = 10;

/// Each series has a percentage for each of `rates`, which are drawn on a logarithmic axis.
pub fn misses_by_rate(rates: &[u32], series: &[(&str, Vec<f64>)]) -> String {
    let highest = series.iter().flat_map(|(_, values)| values).fold(1.0, |a: f64, b| a.max(*b));
    let highest = (highest as usize / GRID + 1) * GRID;
    let log = |rate: u32| (f64::from(rate) / f64::from(rates[0])).ln();
    let x = |rate| LEFT + (RIGHT - LEFT) * log(rate) / log(rates[rates.len() - 1]);
    let y = |percent: f64| BOTTOM - (BOTTOM - TOP) * percent / highest as f64;
    let text = |x: f64, y: f64, anchor: &str, color: &str, words: &str| {
        format!(
            r#"<text x="{x:.0}" y="{y:.0}" text-anchor="{anchor}" fill="{color}">{words}</text>"#
        )
    };
    let mut parts = vec![
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="660" height="335" font-family="sans-serif" font-size="13">"#.to_owned(),
        r#"<rect width="660" height="335" fill="white"/>"#.to_owned(),
        text(LEFT, 22.0, "start", "black", "Real contacts missed, by tick rate"),
    ];
    for percent in (0..=highest).step_by(GRID) {
        let height = y(percent as f64);
        parts.push(format!(r#"<path d="M{LEFT} {height:.1}H{RIGHT}" stroke="gainsboro"/>"#));
        parts.push(text(LEFT - 8.0, height + 4.0, "end", "dimgray", &format!("{percent}%")));
    }
    parts.extend(
        rates
            .iter()
            .map(|&rate| text(x(rate), BOTTOM + 20.0, "middle", "dimgray", &format!("{rate} Hz"))),
    );
    for (row, ((name, values), color)) in series.iter().zip(COLORS).enumerate().rev() {
        let points: Vec<_> = rates
            .iter()
            .zip(values)
            .map(|(&rate, &percent)| format!("{:.1},{:.1}", x(rate), y(percent)))
            .collect();
        parts.push(format!(
            r#"<polyline points="{}" fill="none" stroke="{color}" stroke-width="2.5"/>"#,
            points.join(" ")
        ));
        parts.push(text(RIGHT, TOP + 16.0 + 18.0 * row as f64, "end", color, name));
    }
    parts.join("\n") + "\n</svg>\n"
}
