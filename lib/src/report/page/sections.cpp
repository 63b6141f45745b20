#include "report/page/sections.hpp"

#include <cmath>

#include "io/checksum.hpp"
#include "roc/intervals.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/version.hpp"

namespace rocsmith {
namespace {

constexpr std::size_t most_markers_described = 30;

/// Of the values that are known as numbers, and how many are not.
std::array<std::string, 2> describe_values(Values values) {
  std::vector<double> known;
  std::ranges::copy_if(values, std::back_inserter(known), [](double x) { return std::isfinite(x); });
  return {known.empty() ? "-"
                        : fmt::format("{:.4g} ({:.4g} to {:.4g})", quantile(known, 0.5),
                                      quantile(known, 0.25), quantile(known, 0.75)),
          std::to_string(values.size() - known.size())};
}

}  // namespace

std::string count_subjects(const DataSummary& data) {
  const Counts& counts = data.counts;
  if (counts.case_subjects == counts.cases && counts.control_subjects == counts.controls)
    return fmt::format("{} and {}", count_of(counts.cases, "case"), count_of(counts.controls, "control"));
  return fmt::format("{} from {} and {} from {}", count_of(counts.cases, "case row"),
                     count_of(counts.case_subjects, "subject"), count_of(counts.controls, "control row"),
                     count_of(counts.control_subjects, "subject"));
}

std::string in_words(const Target& target) {
  const OperatingRange& range = target.range;
  if (target.measure == Measure::tpf)
    return fmt::format("sensitivity at {} specificity", percent(1 - range.fpf));
  if (target.measure == Measure::specificity)
    return fmt::format("specificity at {} sensitivity", percent(range.sensitivity));
  if (target.measure == Measure::pauc)
    return fmt::format("partial AUC between {} and {} specificity", percent(1 - range.fpf),
                       percent(1 - range.fpf_from));
  return describe(target.measure, range);
}

std::string in_words(const Estimate& figure, std::optional<double> level, int decimals) {
  if (!level || !figure.lower || !figure.upper) return fixed(figure.estimate, decimals);
  return fmt::format("{} ({} interval {} to {})", fixed(figure.estimate, decimals), percent(*level),
                     fixed(figure.lower, decimals), fixed(figure.upper, decimals));
}

void add_results(Page& page, const Report& report, const DataSummary& data) {
  Page::Section& section = page.sections.emplace_back(Page::Section{"Results", report.blocks});
  if (!report.notes.empty()) section.blocks.emplace_back(Heading{"Notes:"});
  for (const std::string& note : report.notes) {
    const auto anonymous = data.anonymous_notes.find(note);
    section.blocks.emplace_back(anonymous != data.anonymous_notes.end() ? anonymous->second : note);
  }
}

void add_flow(Page& page, const DataSummary& data, const char* cases, const char* controls) {
  const Counts& counts = data.counts;
  TextTable flow{.headings = {"", "Rows"}};
  const auto add = [&](const std::string& label, std::size_t rows) {
    flow.rows.push_back({label, std::to_string(rows)});
  };
  add("Read", counts.rows_read);
  if (!data.where.empty()) add("Left out: outside " + describe_conditions(data), counts.not_selected);
  add("Left out: no outcome", counts.without_outcome);
  add("Left out: another label", counts.other_labels);
  add(fmt::format("Left out for a missing marker value: {}", cases), counts.cases_left_out);
  add(fmt::format("Left out for a missing marker value: {}", controls), counts.controls_left_out);
  add(fmt::format("Analysed: {} ({} = {})", cases, data.outcome, data.case_label), counts.cases);
  add(data.control_label.empty()
          ? fmt::format("Analysed: {}", controls)
          : fmt::format("Analysed: {} ({} = {})", controls, data.outcome, data.control_label),
      counts.controls);
  if (counts.case_subjects != counts.cases || counts.control_subjects != counts.controls) {
    flow.headings.emplace_back("Subjects");
    flow.rows.end()[-2].push_back(std::to_string(counts.case_subjects));
    flow.rows.back().push_back(std::to_string(counts.control_subjects));
  }
  page.sections.push_back({"Flow of subjects", {std::move(flow)}});
}

void add_subjects(Page& page, const Dataset& data, const std::vector<std::string>& markers) {
  add_flow(page, data.summary);
  if (markers.empty()) return;
  const Sample& sample = data.sample;
  TextTable table{.groups = {"", "Median (quartiles)", "Median (quartiles)"},
                  .headings = {"Marker", "Cases", "Controls"}};
  if (sample.has_gaps()) {
    table.groups.resize(5, "Not measured");
    table.headings.insert(table.headings.end(), {"Cases", "Controls"});
  }
  for (std::size_t k = 0; k < std::min(markers.size(), most_markers_described); ++k) {
    const Values values = column(sample.markers(), find_marker(sample.names(), markers[k]));
    const auto [cases, case_gaps] = describe_values(values.first(sample.cases()));
    const auto [controls, control_gaps] = describe_values(values.subspan(sample.cases()));
    table.rows.push_back({markers[k], cases, controls, case_gaps, control_gaps});
    table.rows.back().resize(table.headings.size());
  }
  std::vector<Report::Block>& blocks = page.sections.back().blocks;
  blocks.emplace_back(
      Heading{fmt::format("{} in the rows analysed:",
                          table.rows.size() < sample.names().size()
                              ? fmt::format("{} of the {} markers", table.rows.size(), sample.names().size())
                              : "The markers")});
  blocks.emplace_back(std::move(table));
}

void add_ending(Page& page, const std::vector<std::string>& methods, const DataSummary& data,
                const std::string& checksum_of_values) {
  std::string paragraph;
  for (const std::string& sentence : methods) paragraph += sentence.empty() ? "" : sentence + " ";
  page.sections.push_back(
      {"Methods", {paragraph + fmt::format("The analysis used rocsmith {}.", version())}});
  page.sections.push_back({"What this page cannot say",
                           {"It covers the analysis only, and makes no claim to comply with STARD 2015 or "
                            "TRIPOD+AI. They also ask for what is not in a "
                            "data file: the test's intended use; the design, setting, dates and eligibility, "
                            "and who was never entered; the reference "
                            "standard; how and when each marker was measured, and whether blind to the "
                            "outcome; the reason for the sample size; the "
                            "subjects' characteristics; which analyses were "
                            "planned in advance; harms; and registration, "
                            "funding and access to the data."}});
  for (const auto& [source, checksum] : data.checksums)
    page.provenance.emplace_back("SHA-256 of " + source, checksum);
  page.provenance.emplace_back("SHA-256 of the values analysed", checksum_of_values);
}

void add_ending(Page& page, const std::vector<std::string>& methods, const Dataset& data) {
  const Sample& sample = data.sample;
  Checksum checksum;
  checksum.add(fmt::format("{} {}\n", sample.cases(), sample.controls()));
  for (Index j = 0; j < sample.marker_count(); ++j) {
    // Programs differ in which NaN they use for a missing value.
    const Vector values =
        sample.markers().col(j).unaryExpr([](double x) { return std::isnan(x) ? missing_value : x; });
    checksum.add(sample.names()[j] + "\n").add(view(values));
  }
  add_ending(page, methods, data.summary, checksum.add(sample.weights()).hex());
}

}  // namespace rocsmith
