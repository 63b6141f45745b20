#include "report/parts.hpp"

#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/version.hpp"

namespace rocsmith {
namespace {

std::string describe_class(std::size_t rows, std::size_t subjects, std::string_view noun) {
  if (rows == subjects) return count_of(rows, noun);
  return fmt::format("{} {} rows from {}", rows, noun, count_of(subjects, "subject"));
}

std::string describe_censoring(const DataSummary& data) {
  std::vector<std::string> items;
  for (const auto& entry : data.censored) {
    const auto add = [&](const char* side, std::size_t cases, std::size_t controls) {
      if (cases + controls == 0) return;
      items.push_back(fmt::format("{} {} its limit in {} and {}", entry.first, side, count_of(cases, "case"),
                                  count_of(controls, "control")));
    };
    add("below", entry.second.cases_below, entry.second.controls_below);
    add("above", entry.second.cases_above, entry.second.controls_above);
  }
  return items.empty() ? "" : fmt::format(" Censored: {}.", list_of(items, 6));
}

}  // namespace

int decimals_for(std::string_view measure) {
  if (measure.starts_with("pauc") || measure.starts_with("npv")) return 4;
  return measure.find("likelihood_ratio") != std::string_view::npos ? 2 : 3;
}

std::string fixed(std::optional<double> value, int decimals) {
  return value ? fmt::format("{:.{}f}", *value, decimals) : "-";
}

std::string with_interval(const Estimate& figure, int decimals) {
  if (!figure.lower && !figure.upper) return fixed(figure.estimate, decimals);
  return fmt::format("{} ({} to {})", fixed(figure.estimate, decimals), fixed(figure.lower, decimals),
                     fixed(figure.upper, decimals));
}

std::string p_value(std::optional<double> p) {
  return p && *p < 0.0001 ? "<0.0001" : fixed(p, p && *p < 0.01 ? 4 : 3);
}

std::string percent(double share) { return fmt::format("{:.4g}%", 100 * share); }

void Reasons::add(std::string_view what, const Estimate& figure) {
  if (figure.reason.empty()) return;
  auto entry = std::ranges::find(estimates_by_reason_, figure.reason,
                                 &decltype(estimates_by_reason_)::value_type::first);
  if (entry == estimates_by_reason_.end()) entry = estimates_by_reason_.insert(entry, {figure.reason, {}});
  entry->second.emplace_back(what);
}

void Reasons::add_to(Report& report) const {
  std::string text;
  for (const auto& [reason, figures] : estimates_by_reason_)
    text += fmt::format("{}{}{} [{}].", text.empty() ? "" : " ", static_cast<char>(std::toupper(reason[0])),
                        reason.substr(1), list_of(figures, 6));
  if (!text.empty()) report.blocks.emplace_back(std::move(text));
}

std::string Reasons::text() const {
  std::string text;
  for (const auto& [reason, figures] : estimates_by_reason_)
    text += fmt::format("{}{} ({})", text.empty() ? "" : "; ", reason, list_of(figures));
  return text;
}

std::string describe_conditions(const DataSummary& data) {
  std::string text;
  for (const std::string& condition : data.where) text += (text.empty() ? "'" : " and '") + condition + "'";
  return text;
}

std::string describe(const DataSummary& data) {
  const Counts& counts = data.counts;
  std::string text =
      fmt::format("{}: {} ({} = {}) and {} ({}).", data.source,
                  describe_class(counts.cases, counts.case_subjects, "case"), data.outcome, data.case_label,
                  describe_class(counts.controls, counts.control_subjects, "control"), data.control_label);
  std::vector<std::string> left_out;
  if (!data.where.empty())
    left_out.push_back(
        fmt::format("{} outside {}", count_of(counts.not_selected, "row"), describe_conditions(data)));
  if (counts.cases_left_out + counts.controls_left_out > 0) {
    left_out.push_back(fmt::format("{} and {} with a missing marker value",
                                   count_of(counts.cases_left_out, "case"),
                                   count_of(counts.controls_left_out, "control")));
  }
  if (counts.without_outcome > 0)
    left_out.push_back(count_of(counts.without_outcome, "row") + " with no outcome");
  if (counts.other_labels > 0)
    left_out.push_back(count_of(counts.other_labels, "row") + " with another label");
  if (!left_out.empty())
    text += fmt::format(" Left out of {} rows: {}.", counts.rows_read, list_of(left_out));
  if (const FilledCounts& filled = data.filled; filled.values > 0) {
    text += fmt::format(" Filled in with the training median: {}, in {} and {}.",
                        count_of(filled.values, "missing value"), count_of(filled.cases, "case"),
                        count_of(filled.controls, "control"));
  }
  text += describe_censoring(data);
  if (!data.markers.empty())
    text += fmt::format(" {}: {}.", count_of(data.markers.size(), "marker"), list_of(data.markers, 12));
  return text;
}

std::string describe_measures(const Target& target) {
  std::vector<std::string> measures;
  for (const Measure measure : target.shown) measures.push_back(describe(measure, target.range));
  return fmt::format("Measures: {}.", list_of(measures));
}

void add_heading(std::vector<Report::Block>& blocks, const std::string& text) {
  blocks.emplace_back(Heading{text});
}

void add_notes(Report& report, const DataSummary& data) {
  report.notes.insert(report.notes.begin(), data.notes.begin(), data.notes.end());
}

void finish(Report& report, std::string_view command, const DataSummary& data, Json json) {
  add_notes(report, data);
  Json whole = with_room({{"command", command}, {"rocsmith_version", version()}, {"data", json_of(data)}},
                         json.size() + 4);
  move_into(whole, std::move(json));
  whole["notes"] = report.notes;
  report.json = text_of(whole);
}

}  // namespace rocsmith
