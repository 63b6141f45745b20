#include "report/size_report.hpp"

#include "report/parts.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/version.hpp"

namespace rocsmith {
namespace {

using Kind = StudySize::Kind;

constexpr std::array kind_names{"measure", "calls", "difference", "model"};
constexpr std::array<std::pair<const char*, const char*>, 3> criteria{
    {{"shrinkage", "Coefficients need shrinking by 10% at most"},
     {"optimism", "Nagelkerke's R-squared is optimistic by 0.05 at most"},
     {"overall_risk", "The overall risk is known to within 0.05"}}};

std::string describe_assumption(const StudySize& size) {
  const SizeOptions& options = size.options;
  const std::string measure = describe(size.target.measure, size.target.range);
  if (size.kind == Kind::calls)
    return fmt::format("the true sensitivity and specificity at the frozen threshold are {:g} and {:g}",
                       options.expected[0], options.expected[1]);
  if (size.kind == Kind::measure) return fmt::format("the true {} is {:g}", measure, options.expected[0]);
  return fmt::format(
      "the true {} is {:g} for the new test and {:g} for the other, and their scores have a correlation of "
      "{:g} within each class",
      measure, options.expected[0], options.expected[1], options.correlation.value());
}

std::string describe_success(const StudySize& size) {
  const SizeOptions& options = size.options;
  const std::string interval = fmt::format("two-sided {} interval{}", percent(options.level.value()),
                                           size.kind == Kind::calls        ? "s"
                                           : size.kind == Kind::difference ? " of the paired difference"
                                                                           : "");
  if (options.width)
    return fmt::format("make the {} {} {:.3f} wide", interval,
                       size.kind == Kind::calls ? "at most about" : "on average", size.achieved);
  return fmt::format("give a power of {:.0f}% for the {} to lie above {}", 100 * size.achieved, interval,
                     size.kind == Kind::calls
                         ? fmt::format("{:g} and {:g} together", options.null[0], options.null[1])
                         : fmt::format("{:g}", options.null[0]));
}

Json json_of(const StudySize& size, const EstimateRows& rows) {
  const SizeOptions& options = size.options;
  Json json{{"command", "size"},
            {"rocsmith_version", version()},
            {"kind", kind_names.at(static_cast<std::size_t>(size.kind))}};
  if (size.kind == Kind::measure || size.kind == Kind::difference) json["target"] = json_of(size.target);
  if (!options.expected.empty()) json["expect"] = options.expected;
  if (!options.null.empty()) json["null"] = options.null;
  const EstimateRows needed = rows.with("kind", "needed");
  needed.set(json, "cases", size.cases);
  needed.set(json, "controls", size.controls);
  needed.set(json, "subjects", size.cases + size.controls);
  const char* aim = options.width ? "width" : "power";
  if (size.kind != Kind::model) needed.set(json, aim, size.achieved);
  for (const auto& [name, value] : {std::pair("level", options.level),
                                    {"sd_ratio", options.sd_ratio},
                                    {"correlation", options.correlation},
                                    {"prevalence", options.prevalence},
                                    {"r_squared", options.r_squared}}) {
    if (value) rows.with("kind", "assumed").set(json, name, *value);
  }
  json["simulated"] = size.simulated;
  for (std::size_t k = 0; size.kind == Kind::model && k < criteria.size(); ++k)
    rows.with("kind", "criterion").set(json["criteria"], criteria.at(k).first, size.criteria.at(k));
  for (const auto& [cases, value] : size.curve)
    rows.with("kind", "curve")
        .with("cases", static_cast<double>(cases))
        .set(json["curve"].emplace_back(Json{{"cases", cases}}), aim, value);
  json["sentence"] = sentence_for(size);
  json["notes"] = Json::array();
  return json;
}

}  // namespace

std::string sentence_for(const StudySize& size) {
  const SizeOptions& options = size.options;
  if (size.kind == Kind::model) {
    return fmt::format(
        "To develop a model with {} at a prevalence of {:g}, if its {}Cox-Snell R-squared is {:.3f}, at "
        "least {} subjects are needed, {} of them cases (Riley et al. 2020).",
        count_of(options.parameters.value(), "candidate parameter"), options.prevalence.value(),
        options.expected.empty() ? "" : fmt::format("AUC is {:g} and so its ", options.expected[0]),
        options.r_squared.value(), size.cases + size.controls, size.cases);
  }
  return fmt::format("If {}, then {} and {} {}.", describe_assumption(size), count_of(size.cases, "case"),
                     count_of(size.controls, "control"), describe_success(size));
}

std::string method_for(const StudySize& size) {
  if (size.kind == Kind::model)
    return size.options.expected.empty()
               ? "This is the largest size that any of Riley's three criteria needs."
               : "This is the largest size that any of Riley's three criteria needs. The R-squared is that "
                 "of normal scores with the same SD in each class.";
  if (size.kind == Kind::calls)
    return "This is from the binomial distribution, with Wilson's intervals. Allow further subjects for "
           "those who will be lost.";
  const double ratio = size.options.sd_ratio.value();
  const bool has_threshold = window_of(size.target.measure, size.target.range).value().is_point();
  return fmt::format(
      "This is from {}, with scores that are normal on some scale and have {}{}. Allow further subjects for "
      "those who will be lost.",
      size.simulated > 0
          ? fmt::format("{} simulated studies, each analysed as rocsmith would", size.simulated)
          : "the large-sample variance",
      ratio == 1 ? "the same SD in each class" : fmt::format("{:g} times the SD in cases", ratio),
      has_threshold ? ", and with the threshold estimated in the study" : "");
}

Report report_on(const StudySize& size) {
  Report report{.blocks = {sentence_for(size), method_for(size)}};
  report.json = text_of(json_of(size, EstimateRows(report.data, {"kind", "measure"})));
  const bool is_model = size.kind == Kind::model;
  TextTable table{.headings = {is_model ? "Criterion" : "Cases", is_model             ? "Subjects"
                                                                 : size.options.width ? "Width"
                                                                                      : "Power"},
                  .word_columns = is_model ? 1U : 0U};
  for (std::size_t k = 0; is_model && k < criteria.size(); ++k)
    table.rows.push_back({criteria.at(k).second, std::to_string(size.criteria.at(k))});
  for (std::size_t k = size.curve.size() % 5 + 4; k < size.curve.size(); k += 5)
    table.rows.push_back(
        {std::to_string(size.curve[k].cases), fixed(size.curve[k].value, size.options.width ? 3 : 2)});
  if (!is_model)
    add_heading(report.blocks, size.kind == Kind::calls ? "At other sizes:" : "At other sizes, roughly:");
  report.blocks.emplace_back(std::move(table));
  return report;
}

std::string describe_forecast(const LearningCurve& curve) {
  const int decimals = decimals_for(curve.target.measure);
  return fmt::format(
      "Fitted to all {:.0f} subjects, {} should have a {} of {} on new ones. Twice as many should add {}, "
      "and four times as many {}.",
      curve.forecasts[0].subjects, curve.method,
      fmt::format("held-out {}", describe(curve.target.measure, curve.target.range)),
      with_interval(curve.forecasts[0].value, decimals), with_interval(curve.forecasts[1].gain, decimals),
      with_interval(curve.forecasts[2].gain, decimals));
}

Report report_on(const LearningCurve& curve, const DataSummary& data) {
  const std::string measure(name_of(curve.target.measure));
  const int decimals = decimals_for(measure);
  Report report{.blocks = {describe(data), describe_forecast(curve)}, .notes = curve.notes};
  const EstimateRows rows(report.data, {"kind", "subjects", "measure"});
  Json json{{"method", curve.method},
            {"target", json_of(curve.target)},
            {"level", curve.level},
            {"folds", curve.folds},
            {"repeats", curve.repeats}};
  TextTable table{
      .headings = {"", "Subjects fitted to",
                   fmt::format("{} ({} interval)", heading_of(curve.target.measure), percent(curve.level)),
                   "Gain"}};
  const auto add = [&](const char* kind, const LearningCurve::Point& point) -> Json& {
    table.rows.push_back({kind, fixed(point.subjects, 0), with_interval(point.value, decimals)});
    return json[kind].emplace_back(
        Json{{"subjects", point.subjects},
             {measure, rows.with("kind", kind).with("subjects", point.subjects).add(measure, point.value)}});
  };
  for (const LearningCurve::Point& point : curve.measured) add("measured", point);
  for (const LearningCurve::Forecast& forecast : curve.forecasts) {
    Json& entry = add("forecast", forecast);
    entry["times"] = forecast.times;
    if (forecast.times == 1) continue;
    entry["gain"] = rows.with("kind", "gain").with("subjects", forecast.subjects).add(measure, forecast.gain);
    table.rows.back().push_back(with_interval(forecast.gain, decimals));
  }
  report.blocks.emplace_back(std::move(table));
  report.blocks.emplace_back(
      "A forecast carries the measured curve on, for more subjects like these with the same share of cases. "
      "Its limits allow for chance, and for how soon the curve may level off.");
  finish(report, "pilot", data, std::move(json));
  return report;
}

}  // namespace rocsmith
