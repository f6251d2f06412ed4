//! The figures of a timed net, as tables.

use ludii_petri::{Timings, show_time};

use crate::cli::output::DIM;

pub(super) fn table(timings: &Timings) -> String {
    let figure = |value: Option<f64>| value.map_or("-".into(), show_time);
    let transitions = timings
        .transitions
        .iter()
        .map(|row| [row.transition.clone(), show_time(row.mean_firings), figure(row.throughput)]);
    let places = timings.places.iter().map(|row| [row.place.clone(), figure(row.mean_tokens), String::new()]);
    let parts = [
        (["Transition", "Firings", "Per unit of time"], Vec::from_iter(transitions)),
        (["Place", "Mean tokens", ""], Vec::from_iter(places)),
    ];
    let names = parts.iter().flat_map(|(_, rows)| rows).map(|row| console::measure_text_width(&row[0]));
    let width = names.fold("Transition".len(), usize::max);
    let line = |[name, first, second]: [&str; 3]| {
        let name = console::pad_str(name, width, console::Alignment::Left, None);
        format!("{name}  {first:>12}  {second:>16}").trim_end().to_owned()
    };
    let (mean, deviation) = (show_time(timings.mean_time), show_time(timings.time_deviation));
    let mut text = format!("\nModel time    {mean} at the end, with a standard deviation of {deviation}\n");
    for (heading, rows) in &parts {
        text += &format!("\n{DIM}{}{DIM:#}\n", line(*heading));
        text.extend(rows.iter().map(|row| line(row.each_ref().map(String::as_str)) + "\n"));
    }
    text
}
