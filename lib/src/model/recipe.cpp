#include "rocsmith/model/recipe.hpp"

#include <fmt/format.h>

#include <set>

#include "rocsmith/core/registry.hpp"

namespace rocsmith {
namespace {

struct MethodName {
  explicit MethodName(const std::string& text) : objective(text.substr(0, text.find(':'))) {
    if (objective.size() < text.size()) optimizer = text.substr(objective.size() + 1);
  }

  std::string objective;
  std::optional<std::string> optimizer;
};

struct NumericOption {
  std::string flag;
  std::optional<double> value;
  double least;
  double greatest;
};

std::vector<NumericOption> numeric_options(const SearchOptions& search) {
  return {{"--bandwidth", search.bandwidth, 1e-6, 100},
          {"--starts", search.starts, 1, 1e5},
          {"--grid-points", search.grid_points, 4, 1e7},
          {"--effort", search.effort, 0.01, 1e4},
          {"--budget", search.budget, 0, 1e9}};
}

std::vector<std::string> options_read_by(const Recipe& recipe, Index markers) {
  std::vector<std::string> flags = recipe.optimizer->reads(*recipe.entry, markers);
  if (recipe.entry->has_bandwidth()) flags.emplace_back("--bandwidth");
  return flags;
}

void check_options(const std::vector<Recipe>& recipes, const SearchOptions& search, Index markers) {
  std::set<std::string> read;
  std::vector<std::string> methods;
  for (const Recipe& recipe : recipes) {
    for (const std::string& flag : options_read_by(recipe, markers)) read.insert(flag);
    methods.push_back(recipe.entry->name + ":" + recipe.optimizer->name);
  }
  for (const NumericOption& option : numeric_options(search)) {
    if (!option.value) continue;
    if (!(*option.value >= option.least && *option.value <= option.greatest)) {
      throw InputError(fmt::format("{} must be from {:g} to {:g}, but it is {}", option.flag, option.least,
                                   option.greatest, *option.value));
    }
    if (!read.contains(option.flag)) {
      throw InputError(fmt::format("{} has no effect on {} with {}", option.flag, list_of(methods),
                                   count_of(markers, "marker")));
    }
  }
}

}  // namespace

Solution Recipe::solve(const Design& design, const Execution& execution) const {
  return rocsmith::solve(*optimizer,
                         {design, *entry, *objective, search, RandomStream(seed).fork("search"), execution});
}

std::map<std::string, OptionValue> Recipe::record() const {
  std::map<std::string, OptionValue> options{{"objective", entry->name},
                                             {"optimizer", optimizer->name},
                                             {"transform", name_of(preprocess.transform)},
                                             {"missing", preprocess.impute_median ? "median" : "drop"}};
  for (const NumericOption& option : numeric_options(search)) {
    if (option.value) options[option.flag.substr(2)] = *option.value;
  }
  return options;
}

Target target_for(const std::vector<std::string>& methods, const MethodOptions& options) {
  std::vector<Measure> optimised;
  for (const std::string& method : methods) {
    const ObjectiveEntry& entry = find_entry(*options.objectives, MethodName(method).objective, "objective");
    if (entry.measure) optimised.push_back(*entry.measure);
  }
  // A comparison is judged on the user's target, whatever its methods happen to optimise.
  return resolve_target(options.target, optimised, methods.size() == 1);
}

std::vector<Recipe> make_recipes(const std::vector<std::string>& methods, const Target& target,
                                 const MethodOptions& options, Index markers) {
  std::vector<Recipe> recipes;
  for (const std::string& method : methods) {
    const MethodName name(method);
    Recipe recipe;
    recipe.name = lower_case(method);
    if (std::ranges::count(recipes, recipe.name, &Recipe::name) > 0)
      throw InputError(fmt::format("{} is listed twice", in_quotes(method)));
    recipe.target = target;
    recipe.preprocess = {transform_named(options.transform.value_or("none")), options.impute_median};
    recipe.cutoff = cutoff_rule_for(target);
    recipe.search = options.search;
    recipe.seed = options.seed;
    recipe.entry = &find_entry(*options.objectives, name.objective, "objective");
    recipe.objective = recipe.entry->make(target.range);
    recipe.optimizer =
        &choose_optimizer(*options.optimizers, name.optimizer, *recipe.entry, *recipe.objective, markers);
    recipes.push_back(std::move(recipe));
  }
  check_options(recipes, options.search, markers);
  return recipes;
}

std::string smooth_objective_for(Measure measure, const MethodOptions& options) {
  const auto found = std::ranges::find_if(*options.objectives, [&](const ObjectiveEntry& entry) {
    return entry.smooth && entry.measure == measure;
  });
  return found != options.objectives->end() ? found->name : std::string(name_of(measure));
}

}  // namespace rocsmith
