#pragma once

#include <functional>
#include <optional>

#include "report/chart/wording.hpp"
#include "rocsmith/command/command.hpp"
#include "rocsmith/io/dataset.hpp"
#include "rocsmith/validate/compare.hpp"
#include "rocsmith/validate/score_tests.hpp"

namespace rocsmith {

// Each throws InputError if the setting is not of that kind. `name` is the option's.
void convert(const Setting& setting, const std::string& name, bool& value);
void convert(const Setting& setting, const std::string& name, int& value);
void convert(const Setting& setting, const std::string& name, std::uint32_t& value);
void convert(const Setting& setting, const std::string& name, std::uint64_t& value);
void convert(const Setting& setting, const std::string& name, double& value);
void convert(const Setting& setting, const std::string& name, std::string& value);
void convert(const Setting& setting, const std::string& name, std::vector<double>& value);
void convert(const Setting& setting, const std::string& name, std::vector<std::string>& value);

/// A command's options, each tied to the field that it sets.
class Options {
 public:
  using Setter = std::function<void(const Setting&, const std::string& name)>;

  /// The heading in help for those added from now on.
  void group(std::string_view heading) { group_ = heading; }

  template <class Value>
  OptionInfo& add(const char* name, Value& field, const char* value_name, std::string help) {
    return insert(
        {name, kind_of<Value>(), value_name, std::move(help), group_},
        [&field](const Setting& setting, const std::string& option) { convert(setting, option, field); });
  }
  template <class Value>
  OptionInfo& add(const char* name, std::optional<Value>& field, const char* value_name, std::string help) {
    return insert({name, kind_of<Value>(), value_name, std::move(help), group_},
                  [&field](const Setting& setting, const std::string& option) {
                    convert(setting, option, field.emplace());
                  });
  }
  /// Each item may hold commas.
  void add_repeated(const char* name, std::vector<std::string>& field, const char* value_name,
                    std::string help) {
    add(name, field, value_name, std::move(help)).is_repeated = true;
  }
  /// Text that `use` makes sense of.
  void add_text(const char* name, const char* value_name, std::string help,
                std::function<void(const std::string&)> use);
  /// Giving it sets the field to `if_given`.
  void add_flag(const char* name, bool& field, bool if_given, std::string help);
  void add_number(const char* name, std::string help, std::function<void(double)> use);
  /// One of two words. `use` is told whether it is the second.
  void add_choice(const char* name, const char* usual, const char* other, std::string help,
                  const std::function<void(bool)>& use);

  /// Refuses an unknown, repeated or missing option.
  void apply(const std::vector<std::pair<std::string, Setting>>& settings) const;
  [[nodiscard]] const std::vector<OptionInfo>& infos() const { return infos_; }

 private:
  template <class Value>
  static constexpr OptionInfo::Kind kind_of() {
    using Kind = OptionInfo::Kind;
    if (std::is_arithmetic_v<Value>) return std::is_integral_v<Value> ? Kind::whole_number : Kind::number;
    if (std::is_same_v<Value, std::string>) return Kind::text;
    return std::is_same_v<Value, std::vector<double>> ? Kind::numbers : Kind::texts;
  }

  OptionInfo& insert(OptionInfo info, Setter setter);

  std::string group_;
  std::vector<OptionInfo> infos_;
  std::vector<Setter> setters_;
};

// The options that several commands have.

void add_outcome_options(Options& options, OutcomeOptions& outcome, bool required = true);
void add_marker_options(Options& options, DataOptions& data);
/// For an analysis that can take computed terms in place of markers.
void add_terms_option(Options& options, DataOptions& data);
void add_subgroup_option(Options& options, DataOptions& data);
void add_adjust_option(Options& options, DataOptions& data);
void add_wording_options(Options& options, Wording& wording);
void add_high_label_option(Options& options, DataOptions& data);
void add_independent_option(Options& options, bool& independent);
void add_grouping_options(Options& options, GroupingOptions& grouping);
/// --fpf, and --specificity as another way to give it.
void add_fpf_options(Options& options, std::optional<double>& fpf, const char* help);
void add_target_options(Options& options, TargetOptions& target);
/// The target, the preprocessing and the search.
void add_method_options(Options& options, MethodOptions& method, IncompleteRows& incomplete);
void add_panel_options(Options& options, PanelOptions& panel);
/// A number, or "sample" for a cohort, whose own share of cases is then to be filled in.
void add_prevalence_option(Options& options, std::optional<double>& prevalence, bool& is_cohort,
                           const char* help);
void add_zone_options(Options& options, CutoffOptions& cutoff);
/// With `given`, --cutoff may also be the markers' own cut-offs.
void add_cutoff_options(Options& options, CutoffOptions& cutoff, const char* prevalence_help,
                        std::vector<std::string>* given = nullptr);
void add_fold_options(Options& options, FoldOptions& folds, GroupingOptions& grouping);
void add_level(Options& options, std::optional<double>& level);
void add_inference_options(Options& options, InferenceOptions& inference);
void add_shard_option(Options& options, int& shard, int& shards, const char* help);
void add_reading_options(Options& options, ReadOptions& read);
/// For an analysis that has no false-positive fraction.
void add_unused_fpf(Options& options);

/// The registries, for the end of a command's help.
std::string list_methods();

}  // namespace rocsmith
