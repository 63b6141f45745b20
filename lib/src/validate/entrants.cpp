#include "validate/entrants.hpp"

#include <fmt/format.h>

#include <set>

#include "core/registry.hpp"

namespace rocsmith {
namespace {

constexpr int most_smaller_sizes = 10;
constexpr const char* usual_reference = "logistic";

std::vector<std::string> default_methods(Measure measure, const CompareOptions& options) {
  // With a base or sets the question is about the markers, not the methods.
  if (!options.sets.empty()) return {"auto"};
  if (!options.base.empty()) return {usual_reference, "auto"};
  std::vector<std::string> methods{"best-marker", usual_reference, std::string(name_of(measure))};
  const auto smooth = std::ranges::find_if(*options.objectives, [&](const ObjectiveEntry& entry) {
    return entry.smooth && entry.measure == measure;
  });
  if (smooth != options.objectives->end()) methods.push_back(smooth->name);
  methods.emplace_back("auto");
  if (lower_case(options.transform.value_or("")) != "curve") methods.emplace_back("curves");
  return methods;
}

std::size_t reference_among(const std::vector<MethodResult>& methods,
                            const std::optional<std::string>& name) {
  if (name && methods.size() < 2) throw InputError("--reference has no effect with one method");
  if (!name)
    return (std::ranges::find(methods, usual_reference, &MethodResult::method) - methods.begin()) %
           methods.size();
  for (const auto key : {&MethodResult::name, &MethodResult::set, &MethodResult::method}) {
    const auto found = std::ranges::find(methods, lower_case(*name),
                                         [&](const MethodResult& method) { return lower_case(method.*key); });
    if (found != methods.end()) return found - methods.begin();
  }
  return &find_entry(methods, *name, "reference (it must be one of the methods)") - methods.data();
}

std::vector<Index> places_of(const Sample& sample, const std::vector<std::string>& names,
                             const std::vector<Index>& others = {}) {
  std::set<Index> places(others.begin(), others.end());
  for (const std::string& name : names) places.insert(find_marker(sample.names(), name));
  return {places.begin(), places.end()};
}

void check_sets(const std::vector<MarkerSet>& sets) {
  for (const MarkerSet& set : sets) {
    if (set.name.empty() || set.markers.empty())
      throw InputError("--set is NAME=A,B, with a name and at least one marker");
    if (std::ranges::count(sets, lower_case(set.name),
                           [](const MarkerSet& each) { return lower_case(each.name); }) > 1)
      throw InputError(fmt::format("two sets are named {}", in_quotes(set.name)));
  }
}

}  // namespace

Entrants::Entrants(const Sample& sample, const CompareOptions& options, Comparison& comparison)
    : base(places_of(sample, options.base)) {
  const Target& target = comparison.target = target_for(options.method_names, options, false);
  const std::vector<std::string> names =
      options.method_names.empty() ? default_methods(target.measure, options) : options.method_names;
  // This refuses the options that would reach none of them.
  make_recipes(names, target, options, sample.marker_count());
  check_sets(options.sets);
  if (std::ssize(base) == sample.marker_count())
    throw InputError("--base holds every marker, which leaves none to add to it");
  CompareOptions own = options;
  own.panel.keep = gather(sample.names(), places_of(sample, options.panel.keep, base));
  if (!base.empty() && own.panel.max_markers && *own.panel.max_markers <= std::ssize(base))
    throw InputError(
        fmt::format("--max-markers must be at least {}, since it counts those in --base", base.size() + 1));
  const auto add = [&](const std::string& method, const CompareOptions& settings,
                       const std::vector<Index>& only) {
    recipes.push_back(
        make_recipe(method, target, settings, only.empty() ? sample.marker_count() : std::ssize(only)));
    recipes.back().only = only;
    return recipes.size() - 1;
  };

  for (const MarkerSet& set : options.sets.empty() ? std::vector<MarkerSet>(1) : options.sets) {
    for (const std::string& name : names) {
      add(name, own, set.name.empty() ? std::vector<Index>() : places_of(sample, set.markers, base));
      MethodResult& method = comparison.methods.emplace_back();
      method.method = recipes.back().name;
      method.set = set.name;
      method.name = set.name.empty()    ? method.method
                    : names.size() == 1 ? set.name
                                        : set.name + ": " + method.method;
    }
  }
  comparison.reference = reference_among(comparison.methods, options.reference);
  const std::size_t count = recipes.size();
  for (std::size_t k = 0; k < count && !base.empty(); ++k)
    on_base.push_back({k, k < names.size() ? add(names[k], own, base) : on_base[k % names.size()].place});

  const int smallest = std::max(1, static_cast<int>(own.panel.keep.size()));
  for (std::size_t k = 0; k < count; ++k) {
    const std::vector<Index> only = recipes[k].only;
    const auto largest = std::min<Index>(only.empty() ? sample.marker_count() : std::ssize(only),
                                         options.panel.max_markers.value_or(0));
    for (int size = smallest;
         size < std::min<Index>(largest, smallest + most_smaller_sizes) && !recipes[k].picks_one_marker();
         ++size) {
      own.panel.max_markers = size;
      smaller.push_back({k, add(comparison.methods[k].method, own, only)});
    }
  }
}

}  // namespace rocsmith
