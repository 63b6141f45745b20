#include "rocsmith/model/model.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <set>

#include "model/inputs.hpp"
#include "model/json.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/version.hpp"
#include "rocsmith/roc/cutoff.hpp"

namespace rocsmith {
namespace {

constexpr std::string_view format_name = "rocsmith-model";
constexpr std::size_t deepest_nesting = 16;
constexpr std::size_t most_keys = 1000;

/// Refuses, before anything is built, the shapes that would exhaust the stack or take quadratic time. So
/// would the parser's own callback, on a long list of markers.
class ShapeCheck : public nlohmann::json_sax<Json> {
 public:
  bool start_object(std::size_t /*size*/) override { return enter(); }
  bool start_array(std::size_t /*size*/) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }
  bool key(string_t& /*name*/) override {
    if (++keys_.back() > most_keys)
      throw InputError(fmt::format("it has an object of more than {} keys", most_keys));
    return true;
  }
  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& /*error*/) override {
    return false;
  }

 private:
  bool enter() {
    if (keys_.size() == deepest_nesting)
      throw InputError(fmt::format("it is nested more than {} deep", deepest_nesting));
    keys_.push_back(0);
    return true;
  }
  bool leave() {
    keys_.pop_back();
    return true;
  }

  std::vector<std::size_t> keys_;
};

template <class Owner, class Value, std::size_t Size>
using Fields = std::array<std::pair<const char*, Value Owner::*>, Size>;

// Each table serves both writing and reading.
constexpr Fields<Counts, std::size_t, 9> count_fields{{{"rows_read", &Counts::rows_read},
                                                       {"cases", &Counts::cases},
                                                       {"controls", &Counts::controls},
                                                       {"case_subjects", &Counts::case_subjects},
                                                       {"control_subjects", &Counts::control_subjects},
                                                       {"cases_left_out", &Counts::cases_left_out},
                                                       {"controls_left_out", &Counts::controls_left_out},
                                                       {"without_outcome", &Counts::without_outcome},
                                                       {"other_labels", &Counts::other_labels}}};
constexpr Fields<DataSummary, std::string, 3> label_fields{{{"outcome", &DataSummary::outcome},
                                                            {"case", &DataSummary::case_label},
                                                            {"control", &DataSummary::control_label}}};
constexpr Fields<CensoredCounts, std::size_t, 4> censored_fields{
    {{"cases_below", &CensoredCounts::cases_below},
     {"controls_below", &CensoredCounts::controls_below},
     {"cases_above", &CensoredCounts::cases_above},
     {"controls_above", &CensoredCounts::controls_above}}};
constexpr Fields<CellCodes, std::vector<std::string>, 3> code_fields{
    {{"missing", &CellCodes::missing},
     {"below_limit", &CellCodes::below_limit},
     {"above_limit", &CellCodes::above_limit}}};
constexpr Fields<FilledCounts, std::size_t, 3> filled_fields{{{"values", &FilledCounts::values},
                                                              {"cases", &FilledCounts::cases},
                                                              {"controls", &FilledCounts::controls}}};
constexpr Fields<OperatingRange, double, 4> range_fields{
    {{"fpf", &OperatingRange::fpf},
     {"fpf_from", &OperatingRange::fpf_from},
     {"sensitivity", &OperatingRange::sensitivity},
     {"sensitivity_to", &OperatingRange::sensitivity_to}}};
constexpr Fields<Term, double, 4> term_fields{{{"coefficient", &Term::coefficient},
                                               {"standardised", &Term::standardised},
                                               {"mean", &Term::mean},
                                               {"sd", &Term::sd}}};
constexpr Fields<MarkerRule, std::optional<double>, 3> rule_fields{
    {{"if_missing", &MarkerRule::if_missing},
     {"if_below_limit", &MarkerRule::if_below_limit},
     {"if_above_limit", &MarkerRule::if_above_limit}}};
constexpr Fields<RiskCalibration, double, 2> risk_fields{
    {{"intercept", &RiskCalibration::intercept}, {"slope", &RiskCalibration::slope}}};

template <class Owner, class Table>
Json written(const Owner& owner, const Table& fields, Json json = Json::object()) {
  for (const auto& [key, member] : fields) json[key] = owner.*member;
  return json;
}

template <class Value>
void read_key(const Json& json, const char* key, Value& value) {
  // The library would cast -1 or 1e30 to a count.
  if (std::is_unsigned_v<Value> && !json.at(key).is_number_unsigned())
    throw InputError(fmt::format("its \"{}\" is not a whole number", key));
  json.at(key).get_to(value);
}

template <class Owner, class Table>
void read(const Json& json, const Table& fields, Owner& owner) {
  for (const auto& [key, member] : fields) read_key(json, key, owner.*member);
}

Json json_of(const Term& term, const Model& model) {
  Json json = written(term, term_fields, with_room({{"name", term.marker}}, 16));
  if (!term.formula.empty()) json["formula"] = term.formula;
  json["transform"] = term.rule.expression.name();
  if (const auto floor = term.rule.expression.floor()) json["log_floor"] = *floor;
  if (const auto& clip = term.rule.expression.clip) json["clip"] = *clip;
  if (const auto* curve = term.rule.expression.curve())
    json["curve"] = {{"scale", curve->on_log_scale ? "log" : "linear"},
                     {"knots", curve->knots},
                     {"heights", curve->heights}};
  for (const auto& [key, member] : rule_fields) {
    if (const auto& value = term.rule.*member) json[key] = *value;
  }
  if (const Levels* levels = model.levels_of(term)) json["levels"] = *levels;
  const MarkerReading reading = model.reading_of(term);
  if (reading.undetected != Undetected::below) json["undetected"] = name_of(reading.undetected);
  if (reading.lower) json["lower_limit"] = reading.lower->limit;
  if (reading.upper) json["upper_limit"] = reading.upper->limit;
  if (!reading.heading.empty()) json["heading"] = reading.heading;
  json["plausible"] = term.range.plausible;
  if (term.range.usual) json["usual"] = *term.range.usual;
  if (term.range.least_possible) json["least_possible"] = *term.range.least_possible;
  return json;
}

MarkerReading reading_from(const Json& json) {
  const auto* side = std::ranges::find(undetected_names, json.value("undetected", "below"));
  if (side == undetected_names.end()) throw InputError("a marker's \"undetected\" is not known");
  const auto limit = [&](const char* key, const char* stand_in) -> std::optional<CommonLimit> {
    if (!json.contains(key)) return std::nullopt;
    return CommonLimit{json[key].get<double>(), json.at(stand_in).get<double>()};
  };
  return {static_cast<Undetected>(side - undetected_names.begin()), limit("lower_limit", "if_below_limit"),
          limit("upper_limit", "if_above_limit"), json.value("heading", "")};
}

/// Adds what version 2 has and version 1 lacks. No score changes.
void migrate_from_version_1(Json& json) {
  for (Json& marker : json.at("markers").get_ref<Json::array_t&>()) {
    const TrainingRange range = range_from_moments(
        marker.at("mean").get<double>(), marker.at("sd").get<double>(), marker.contains("log_floor"));
    marker["plausible"] = range.plausible;
    if (range.least_possible) marker["least_possible"] = *range.least_possible;
  }
  if (Json& data = json.at("data"); data.contains("codes")) data["codes"]["above_limit"] = Json::array();
}

Expression expression_from(const Json& json, const std::string& marker) {
  Expression expression;
  if (json.contains("log_floor")) expression.form = Expression::Log{json["log_floor"].get<double>()};
  bool is_valid = expression.floor().value_or(1) > 0;
  if (json.contains("clip")) {
    const auto [low, high] = json["clip"].get_to(expression.clip.emplace());
    is_valid = is_valid && low < high && low >= expression.floor().value_or(low) && !json.contains("curve");
  }
  if (json.contains("curve")) {
    const Json& given = json["curve"];
    Expression::Curve curve{given.at("knots").get<std::vector<double>>(),
                            given.at("heights").get<std::vector<double>>(), given.at("scale") == "log"};
    const auto fails_to_rise = [&](double a, double b) { return !(curve.scaled(a) < curve.scaled(b)); };
    is_valid = is_valid && curve.knots.size() >= 2 && curve.knots.size() == curve.heights.size() &&
               (curve.on_log_scale ? curve.knots[0] > 0 : given["scale"] == "linear") &&
               std::ranges::adjacent_find(curve.knots, fails_to_rise) == curve.knots.end();
    expression.form = std::move(curve);
  }
  if (!is_valid || json.at("transform") != expression.name())
    throw InputError(fmt::format("marker {} has no valid transform", in_quotes(marker)));
  return expression;
}

Term term_from(const Json& json, DataSummary& data) {
  Term term;
  json.at("name").get_to(term.marker);
  read(json, term_fields, term);
  term.formula = json.value("formula", "");
  for (const auto& [key, member] : rule_fields) {
    if (json.contains(key)) term.rule.*member = json[key].get<double>();
  }
  term.rule.expression = expression_from(json, term.marker);
  if (json.contains("levels") && json["levels"].get_to(data.text_markers[term.marker]).size() < 2)
    throw InputError(fmt::format("marker {} has fewer than two levels", in_quotes(term.marker)));
  if (MarkerReading reading = reading_from(json); !reading.is_usual())
    data.readings[term.marker] = std::move(reading);
  json.at("plausible").get_to(term.range.plausible);
  if (json.contains("usual")) json["usual"].get_to(term.range.usual.emplace());
  if (json.contains("least_possible")) term.range.least_possible = json["least_possible"].get<double>();
  return term;
}

Target target_from(const Json& json) {
  OperatingRange range;
  read(json, range_fields, range);
  const Measure measure = measure_named(json.at("measure").get<std::string>());
  TargetOptions options{std::string(name_of(measure)), range.fpf, range.fpf_from, std::nullopt, std::nullopt};
  if (window_of(measure, range).value_or(RocWindow{}).mirrored) options.sensitivity = range.sensitivity;
  if (measure == Measure::pauc_sensitivity) options.sensitivity_to = range.sensitivity_to;
  Target target = resolve_target(options);
  target.range = range;
  return target;
}

/// What the reader makes of "<0.6", ">5000" and "<LOD".
Json censoring_rule() {
  return {{"below", "half the limit"}, {"above", "the limit"}, {"below_unstated_limit", "if_below_limit"}};
}

void read_data_summary(const Json& json, DataSummary& data) {
  read(json, label_fields, data);
  read(json.at("counts"), count_fields, data.counts);
  if (json.contains("where")) {
    json["where"].get_to(data.where);
    read_key(json["counts"], "not_selected", data.counts.not_selected);
  }
  if (json.contains("markers")) json["markers"].get_to(data.markers);
  if (json.contains("filled")) read(json["filled"], filled_fields, data.filled);
  if (json.contains("codes")) read(json["codes"], code_fields, data.codes);
  if (!json.contains("censored")) return;
  for (const Json& marker : json["censored"].get_ref<const Json::array_t&>())
    read(marker, censored_fields, data.censored[marker.at("name").get<std::string>()]);
}

/// The digests as one run of hexadecimal digits, eight for each.
Json json_of(const TrainingSignature& signature) {
  return {{"coincidence", signature.coincidence},
          {"digests", fmt::format("{:08x}", fmt::join(signature.pairs, ""))}};
}

void read_signature(const Json& json, TrainingSignature& signature) {
  constexpr std::size_t digits = 8;
  json.at("coincidence").get_to(signature.coincidence);
  const auto& text = json.at("digests").get_ref<const std::string&>();
  for (std::size_t at = 0; at + digits <= text.size(); at += digits)
    std::from_chars(&text[at], &text[at + digits], signature.pairs.emplace_back(), 16);
  if (!(signature.coincidence >= 0) || json_of(signature)["digests"] != text ||
      !std::ranges::is_sorted(signature.pairs))
    throw InputError("its \"training_pairs\" are not valid");
}

Json json_of(const RiskCalibration& risk) {
  Json json =
      written(risk, risk_fields, risk.prevalence ? Json{{"prevalence", *risk.prevalence}} : Json::object());
  for (const RiskUpdate& update : risk.updates) {
    Json& entry = json["updates"].emplace_back(Json{{"source", update.source},
                                                    {"cases", update.cases},
                                                    {"controls", update.controls},
                                                    {"cohort", update.is_cohort},
                                                    {"changed_slope", update.changed_slope}});
    if (update.before) entry["before"] = *update.before;
    entry["means"] = update.rows.means;
    entry["pairs"] = json_of(update.rows);
  }
  return json;
}

RiskCalibration risk_from(const Json& json) {
  RiskCalibration risk;
  read(json, risk_fields, risk);
  if (json.contains("prevalence")) risk.prevalence = json["prevalence"].get<double>();
  check_prevalence(risk.prevalence);
  for (const Json& entry : json.value("updates", Json::array())) {
    RiskUpdate& update = risk.updates.emplace_back();
    entry.at("source").get_to(update.source);
    read_key(entry, "cases", update.cases);
    read_key(entry, "controls", update.controls);
    entry.at("cohort").get_to(update.is_cohort);
    entry.at("changed_slope").get_to(update.changed_slope);
    if (entry.contains("before")) entry["before"].get_to(update.before.emplace());
    entry.at("means").get_to(update.rows.means);
    read_signature(entry.at("pairs"), update.rows);
  }
  return risk;
}

std::vector<Term> terms_from(const Json& json, DataSummary& data) {
  std::vector<Term> terms;
  std::set<std::string> seen;
  for (const Json& marker : json.get_ref<const Json::array_t&>()) {
    terms.push_back(term_from(marker, data));
    if (!seen.insert(terms.back().marker).second) throw InputError("a marker is listed twice");
  }
  return terms;
}

void check_formulas(const Model& model) {
  for (const Term& term : model.terms) {
    if (!model.inputs.empty() || !term.formula.empty()) calculation_of(term, model);
    if (const Levels* levels = model.levels_of(term); levels != nullptr && levels->size() > 2)
      throw InputError(fmt::format("marker {} has more than two levels", in_quotes(term.marker)));
  }
  const auto is_bare = [](const Term& input) {
    return input.formula.empty() && input.rule.expression.is_plain() && !input.rule.if_missing;
  };
  if (!std::ranges::all_of(model.inputs, is_bare) || (!model.inputs.empty() && model.terms.empty()) ||
      (model.threshold_varies && (model.inputs.empty() || model.terms.back().coefficient != 0)))
    throw InputError("its \"inputs\" are not valid");
}

Model model_from_json(const Json& json) {
  Model model;
  model.terms = terms_from(json.at("markers"), model.data);
  if (json.contains("inputs")) model.inputs = terms_from(json["inputs"], model.data);
  model.threshold_varies = json.value("threshold_varies", false);
  check_formulas(model);
  json.at("intercept").get_to(model.intercept);
  json.at("threshold").get_to(model.threshold);
  json.at("threshold_rule").get_to(model.threshold_rule);
  if (json.contains("low_threshold")) {
    model.low_threshold = json["low_threshold"].get<double>();
    json.at("low_threshold_rule").get_to(model.low_threshold_rule);
    if (model.low_threshold > model.threshold || model.threshold_varies)
      throw InputError("its \"low_threshold\" is not valid");
  }
  if (json.contains("risk")) model.risk = risk_from(json["risk"]);
  json.at("method").get_to(model.method);
  model.target = target_from(json.at("target"));
  for (const auto& [key, value] : json.at("options").get_ref<const Json::object_t&>()) {
    if (value.is_number()) {
      model.options[key] = value.get<double>();
    } else if (value.is_array()) {
      model.options[key] = value.get<std::vector<std::string>>();
    } else {
      model.options[key] = value.get<std::string>();
    }
  }
  read_key(json, "seed", model.seed);
  json.at("training_means").get_to(model.training_rows.means);
  if (json.contains("training_pairs")) read_signature(json["training_pairs"], model.training_rows);
  for (const Json& count : json.value("calls_changed_by_rounding", Json::array())) {
    if (!count.is_number_unsigned())
      throw InputError("its \"calls_changed_by_rounding\" are not whole numbers");
    model.calls_changed_by_rounding.push_back(count.get<std::uint64_t>());
  }
  read_data_summary(json.at("data"), model.data);
  const Json rule = censoring_rule();
  for (const auto& [key, value] : rule.items()) {
    if (json.contains("censoring") && json["censoring"].at(key) != value)
      throw InputError("its rule for censored values is not known");
  }
  return model;
}

}  // namespace

Json json_of(const Target& target) {
  return written(target.range, range_fields, {{"measure", name_of(target.measure)}});
}

Json json_of(const DataSummary& data) {
  Json json = written(data, label_fields);
  json["counts"] = written(data.counts, count_fields);
  if (!data.where.empty()) {
    json["counts"]["not_selected"] = data.counts.not_selected;
    json["where"] = data.where;
  }
  if (data.filled.values > 0) json["filled"] = written(data.filled, filled_fields);
  for (const auto& [name, counts] : data.censored)
    json["censored"].push_back(written(counts, censored_fields, {{"name", name}}));
  if (!data.codes.missing.empty() || !data.codes.below_limit.empty() || !data.codes.above_limit.empty())
    json["codes"] = written(data.codes, code_fields);
  if (!data.markers.empty()) json["markers"] = data.markers;
  return json;
}

Json json_of(const Model& model) {
  Json json = with_room(
      {{"format", format_name}, {"format_version", model_format_version}, {"rocsmith_version", version()}},
      20);
  json["markers"] = Json::array();
  for (const Term& term : model.terms) json["markers"].push_back(json_of(term, model));
  for (const Term& input : model.inputs) json["inputs"].push_back(json_of(input, model));
  json["censoring"] = censoring_rule();
  json["intercept"] = model.intercept;
  json["threshold"] = model.threshold;
  if (model.threshold_varies) json["threshold_varies"] = true;
  json["threshold_rule"] = model.threshold_rule;
  if (model.low_threshold)
    move_into(json,
              {{"low_threshold", *model.low_threshold}, {"low_threshold_rule", model.low_threshold_rule}});
  if (model.risk) json["risk"] = json_of(*model.risk);
  json["method"] = model.method;
  json["target"] = json_of(model.target);
  json["options"] = Json::object();
  for (const auto& option : model.options) {
    std::visit([&](const auto& value) { json["options"][option.first] = value; }, option.second);
  }
  json["seed"] = model.seed;
  json["training_means"] = model.training_rows.means;
  if (!model.training_rows.pairs.empty()) json["training_pairs"] = json_of(model.training_rows);
  if (!model.calls_changed_by_rounding.empty())
    json["calls_changed_by_rounding"] = model.calls_changed_by_rounding;
  json["data"] = json_of(model.data);
  return json;
}

std::string text_of(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string write_model(const Model& model) { return text_of(json_of(model)); }

Model parse_model(std::string_view text, const std::string& source) {
  std::string fault = "is not a rocsmith model";
  try {
    ShapeCheck shape;
    Json::sax_parse(text, &shape);
    Json json = Json::parse(text);
    if (!json.is_object() || json.value("format", Json()) != format_name)
      throw InputError("its \"format\" key is missing or wrong");
    fault = "cannot be read";
    const bool is_version_1 = json.at("format_version") == 1;
    if (!is_version_1 && json["format_version"] != model_format_version) {
      throw InputError(fmt::format(
          "its format version is {}, and rocsmith {} reads up to version {}. Use a newer rocsmith.",
          in_quotes(json["format_version"].dump()), version(), model_format_version));
    }
    fault = "is damaged";
    if (is_version_1) migrate_from_version_1(json);
    return model_from_json(json);
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    throw InputError(fmt::format("{} {}: {}", source, fault, what.substr(what.find("] ") + 2, 200)));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} {}: {}", source, fault, error.what()));
  }
}

}  // namespace rocsmith
