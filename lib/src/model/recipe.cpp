#include "rocsmith/model/fit.hpp"

#include <fmt/format.h>

#include "core/registry.hpp"
#include "model/method_name.hpp"

#include "search/panel.hpp"

namespace rocsmith {
namespace {

Index panel_size(const PanelOptions& panel, Index markers) {
  return std::min<Index>(markers, panel.max_markers.value_or(markers));
}

std::string full_name(const Recipe& recipe) {
  return recipe.entry != nullptr ? recipe.entry->name + ":" + recipe.optimizer->name : recipe.name;
}

/// A user who gives a penalty expects it of every fit that could have one.
void require_penalty_throughout(std::span<const Recipe> recipes, const std::string& flag, Index markers) {
  for (const Recipe& recipe : recipes) {
    if (recipe.reads(flag, markers)) continue;
    if (recipe.entry != nullptr && recipe.entry->smooth) {
      throw InputError(
          fmt::format("{0} would not reach {1}, whose optimizer takes no penalty. Give it another "
                      "optimizer, or leave out {0}.",
                      flag, full_name(recipe)));
    }
    if (recipe.method != nullptr && flag == recipe.method->tunes) {
      throw InputError(
          fmt::format("{0} would not reach the method '{1}', which tunes its own penalty. Compare "
                      "them in separate runs, or leave out {0}.",
                      flag, recipe.name));
    }
  }
}

/// Each option must be within its range, and must reach at least one of the recipes.
void check_search_options(std::span<const Recipe> recipes, const SearchOptions& search, Index markers) {
  for (const NumericOption& option : numeric_options()) {
    const std::optional<double> value = option.value_in(search);
    if (!value) continue;
    if (!(*value >= option.least && *value <= option.greatest)) {
      throw InputError(fmt::format("{} must be from {:g} to {:g}, but it is {}", option.flag(), option.least,
                                   option.greatest, *value));
    }
    if (std::ranges::none_of(recipes,
                             [&](const Recipe& recipe) { return recipe.reads(option.flag(), markers); })) {
      std::vector<std::string> methods(recipes.size());
      std::ranges::transform(recipes, methods.begin(), full_name);
      throw InputError(fmt::format("{} has no effect on {} with {}", option.flag(), list_of(methods),
                                   count_of(markers, "marker")));
    }
    if (option.is_penalty) require_penalty_throughout(recipes, option.flag(), markers);
  }
}

void check_panel(const std::vector<Recipe>& recipes, const MethodOptions& options) {
  const PanelOptions& panel = options.panel;
  const auto least = std::max<Index>(1, std::ssize(panel.keep));
  if (panel.max_markers && *panel.max_markers < least) {
    throw InputError(fmt::format("--max-markers must be at least {}{}", least,
                                 panel.keep.empty() ? "" : ", since it counts those in --keep"));
  }
  const auto may_drop = [](const Recipe& recipe) {
    return recipe.method != nullptr ? recipe.method->may_drop_markers
                                    : recipe.optimizer->may_drop_markers || recipe.search.lasso;
  };
  if (!panel.keep.empty() && !panel.max_markers && !panel.chooses_size &&
      std::ranges::none_of(recipes, may_drop)) {
    throw InputError(
        "--keep has no effect here, where no marker would be dropped: it goes with --max-markers or a lasso");
  }
  for (const std::string& name : panel.positive) {
    if (std::ranges::count(panel.negative, lower_case(name), lower_case) > 0)
      throw InputError(in_quotes(name) + " is in both --positive and --negative");
  }
}

}  // namespace

bool Recipe::has_limits() const {
  return (preprocess.transform == Transform::curve && is_linear()) ||
         (preprocess.transform == Transform::automatic && method != nullptr && method->transform != "none");
}

std::string Recipe::describe_transform() const {
  if (has_limits()) return preprocess.transform == Transform::curve ? "curves" : "some logs, limits";
  return preprocess.transform == Transform::none  ? "none"
         : preprocess.transform == Transform::log ? "logs"
                                                  : "some logs";
}

std::vector<Design::Scaling> Recipe::constraints(const std::vector<std::string>& names) const {
  std::vector<Design::Scaling> each(names.size());
  for (const std::string& marker : panel.keep) each[find_marker(names, marker)].kept = true;
  for (const std::string& marker : panel.positive) each[find_marker(names, marker)].sign = 1;
  for (const std::string& marker : panel.negative) each[find_marker(names, marker)].sign = -1;
  return each;
}

Design Recipe::design_of(const Sample& preprocessed) const {
  Design design(preprocessed, row_limits);
  const std::vector<Design::Scaling> each = constraints(preprocessed.names());
  for (Index j = 0; j < design.markers(); ++j) {
    if (each[j].kept) design.keep(j);
    design.require_sign(j, each[j].sign);
  }
  return design;
}

Solution Recipe::solve(const Design& design, const Execution& execution) const {
  const RandomStream random = RandomStream(seed).fork("search");
  const auto problem_on = [&](const Design& part) {
    return Problem{part, *entry, *objective, search, random, execution};
  };
  const Search weigh = [&](const Design& part) {
    if (!is_linear()) return Solution{Vector::Ones(part.markers())};
    return with_required_signs(part, [&](const Design& allowed) {
      return method != nullptr ? method->run({allowed, target, random, execution})
                               : rocsmith::solve(*optimizer, problem_on(allowed));
    });
  };
  return on_usable_markers(design, [&](const Design& usable) {
    const Index most = panel_size(panel, usable.markers());
    if (most == usable.markers() || picks_one_marker()) return weigh(usable);
    std::vector<Index> chosen;
    Vector projected;
    if (entry != nullptr && entry->scale_free) {
      for (const PathStep& step : add_markers(problem_on(usable), most).path) chosen.push_back(step.marker);
    } else if (const std::vector<Vector> path =
                   project(usable, reference_weights(usable, execution), most, execution);
               !path.empty()) {
      for (Index j = 0; j < usable.markers(); ++j) {
        if (path.back()[j] != 0 || usable.scalings()[j].kept) chosen.push_back(j);
      }
      projected = path.back()(std::span(chosen));
    }
    std::ranges::sort(chosen);
    Solution solution = on_markers(usable, chosen, [&](Design part) {
      // Weights that were learned beside all the other markers no longer hold.
      if (!part.learned_weights().isZero(0)) {
        for (Index j = 0; j < projected.size(); ++j)
          part.set_learned(j, projected[j] / part.scalings()[j].scale);
      }
      return weigh(part);
    });
    solution.withdraw_proof();
    return solution;
  });
}

bool Recipe::reads(const std::string& flag, Index markers) const {
  if (entry == nullptr) return false;
  if (flag == "--bandwidth") return entry->has_bandwidth();
  return std::ranges::count(optimizer->reads(*entry, panel_size(panel, markers)), flag) > 0;
}

std::map<std::string, OptionValue> Recipe::record() const {
  std::map<std::string, OptionValue> options{{"transform", name_of(preprocess.transform)},
                                             {"missing", preprocess.impute_median ? "median" : "drop"}};
  if (entry != nullptr) {
    options["objective"] = entry->name;
    options["optimizer"] = optimizer->name;
  }
  for (const NumericOption& option : numeric_options()) {
    if (const auto value = option.value_in(search)) options[option.name] = *value;
  }
  if (panel.max_markers) options["max-markers"] = static_cast<double>(*panel.max_markers);
  if (panel.chooses_size) options["max-markers"] = "auto";
  for (const auto& [key, names] :
       {std::pair("keep", &panel.keep), {"positive", &panel.positive}, {"negative", &panel.negative}}) {
    if (!names->empty()) options[key] = *names;
  }
  return options;
}

Target target_for(const std::vector<std::string>& methods, const MethodOptions& options, bool first_leads) {
  std::vector<Measure> optimised;
  for (const std::string& method : methods) {
    const MethodName named(method, options);
    if (named.entry != nullptr && named.entry->measure) optimised.push_back(*named.entry->measure);
    if (optimised.empty()) first_leads = false;
  }
  first_leads = first_leads && !optimised.empty();
  std::ranges::copy(options.cutoff.measures(), std::back_inserter(optimised));
  return resolve_target(options.target, optimised, first_leads);
}

Recipe make_recipe(const std::string& method, const Target& target, const MethodOptions& options,
                   Index markers) {
  const MethodName named(method, options);
  Recipe recipe;
  recipe.name = lower_case(method);
  recipe.target = target;

  const std::string usual = named.method != nullptr ? named.method->transform : "none";
  // Without its curves, a method that is named for them would be another method.
  recipe.preprocess = {
      transform_named(named.transform.value_or(usual == "curve" ? usual : options.transform.value_or(usual))),
      options.impute_median};
  recipe.cutoff = plan_cutoff(options.cutoff, target);
  recipe.search = options.search;
  for (const NumericOption& option : numeric_options()) {
    if (const auto own = option.value_in(named.search)) option.set(recipe.search, *own);
  }
  recipe.row_limits = options.row_limits;
  recipe.panel = options.panel;
  recipe.seed = options.seed;
  recipe.method = named.method;
  recipe.entry = named.entry;
  if (named.entry != nullptr) {
    recipe.objective = named.entry->make(target.range);
    recipe.optimizer = &choose_optimizer(*options.optimizers, named.optimizer, *named.entry,
                                         *recipe.objective, panel_size(options.panel, markers));
  }
  return recipe;
}

std::vector<Recipe> make_recipes(const std::vector<std::string>& methods, const Target& target,
                                 const MethodOptions& options, Index markers) {
  std::vector<Recipe> recipes;
  for (const std::string& method : methods) {
    if (std::ranges::count(recipes, lower_case(method), &Recipe::name) > 0)
      throw InputError(in_quotes(method) + " is listed twice");
    recipes.push_back(make_recipe(method, target, options, markers));
    check_search_options({&recipes.back(), 1}, MethodName(method, options).search,
                         panel_size(options.panel, markers));
  }
  check_panel(recipes, options);
  check_search_options(recipes, options.search, panel_size(options.panel, markers));
  return recipes;
}

std::vector<std::string> notes_on_reach(std::span<const Recipe> recipes, const SearchOptions& shared,
                                        Index markers) {
  std::vector<std::string> notes;
  const auto note = [&](const std::string& flag, auto is_reached) {
    std::vector<std::string> missed;
    for (const Recipe& recipe : recipes) {
      if (!is_reached(recipe)) missed.push_back(recipe.name);
    }
    if (!missed.empty()) notes.push_back(fmt::format("{} does not apply to {}.", flag, list_of(missed)));
  };
  for (const NumericOption& option : numeric_options()) {
    if (option.value_in(shared))
      note(option.flag(), [&](const Recipe& recipe) { return recipe.reads(option.flag(), markers); });
  }
  const PanelOptions& panel = recipes.front().panel;
  if (!panel.positive.empty()) note("--positive", std::mem_fn(&Recipe::is_linear));
  if (!panel.negative.empty()) note("--negative", std::mem_fn(&Recipe::is_linear));
  return notes;
}

}  // namespace rocsmith
