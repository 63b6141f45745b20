#include "rocsmith/core/sample.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "rocsmith/core/errors.hpp"

namespace rocsmith {

Sample::Sample(Matrix markers, Index cases, std::vector<std::string> names, RowFacts rows)
    : markers_(std::move(markers)), cases_(cases), names_(std::move(names)), rows_(std::move(rows)) {
  if (cases_ < 1 || controls() < 1) {
    throw InputError(
        fmt::format("both classes are needed, but there are {} cases and {} controls", cases_, controls()));
  }
  if (marker_count() < 1 || std::ssize(names_) != marker_count()) {
    throw InputError("there must be at least one marker, and one name for each");
  }
  const auto one_per_row = [&](const auto& items) {
    return items.empty() || std::ssize(items) == markers_.rows();
  };
  if (!one_per_row(rows_.weights) || !one_per_row(rows_.clusters) ||
      !std::ranges::all_of(rows_.roles, [&](const auto& role) { return one_per_row(role.second); })) {
    throw InputError("weights, clusters and roles need one entry for each row");
  }
  if (!std::ranges::all_of(rows_.weights,
                           [](double weight) { return weight > 0 && std::isfinite(weight); })) {
    throw InputError("weights must be positive and finite");
  }
  for (Index j = 0; j < marker_count(); ++j) {
    const Values values = column(markers_, j);
    if (as_vector(values).cwiseAbs().sum() <= largest_marker_value) continue;
    has_gaps_ = has_gaps_ || !as_vector(values).allFinite();
    const auto bad = std::ranges::find_if(
        values, [](double x) { return std::abs(x) > largest_marker_value && !std::isinf(x); });
    if (bad != values.end()) {
      throw InputError(fmt::format("marker {} has the value {}, which is not a finite number within {}",
                                   in_quotes(names_[j]), *bad, largest_marker_value));
    }
  }
}

Index find_marker(const std::vector<std::string>& names, const std::string& name) {
  auto found = std::ranges::find(names, name);
  if (found == names.end()) found = std::ranges::find(names, lower_case(name), lower_case);
  if (found == names.end())
    throw InputError(fmt::format("{} is not one of the markers. {}", in_quotes(name), suggest(name, names)));
  return found - names.begin();
}

RowFacts RowFacts::of(std::span<const Index> chosen) const {
  RowFacts part{gather(weights, chosen), gather(clusters, chosen)};
  for (const auto& [role, labels] : roles) part.roles[role] = gather(labels, chosen);
  return part;
}

std::span<const Index> Sample::labels(RowRole role) const {
  const auto found = rows_.roles.find(role);
  return found != rows_.roles.end() ? found->second : std::span<const Index>();
}

Sample Sample::with_rows(std::span<const Index> chosen) const {
  Matrix markers(std::ssize(chosen), marker_count());
  for (Index j = 0; j < markers.cols(); ++j) {
    for (Index i = 0; i < markers.rows(); ++i) markers(i, j) = markers_(chosen[i], j);
  }
  const Index cases = std::ranges::count_if(chosen, [&](Index row) { return row < cases_; });
  return {std::move(markers), cases, names_, rows_.of(chosen)};
}

Sample Sample::with_markers(std::span<const Index> chosen) const {
  Matrix markers(rows(), std::ssize(chosen));
  for (Index j = 0; j < markers.cols(); ++j) markers.col(j) = markers_.col(chosen[j]);
  return {std::move(markers), cases_, gather(names_, chosen), rows_};
}

std::optional<Sample> Sample::complete_in(std::span<const Index> chosen) const {
  std::vector<Index> kept;
  for (Index row = 0; row < rows(); ++row) {
    if (std::ranges::none_of(chosen, [&](Index j) { return std::isnan(markers_(row, j)); }))
      kept.push_back(row);
  }
  if (kept.empty() || kept.front() >= cases_ || kept.back() < cases_) return std::nullopt;
  Sample part = with_markers(chosen).with_rows(kept);
  if (rows_.weights.empty() || rows_.clusters.empty() || part.rows() == rows()) return part;
  const auto weights_by_cluster = [](const Sample& sample) {
    std::map<std::pair<Index, bool>, double> sums;
    for (Index row = 0; row < sample.rows(); ++row)
      sums[{sample.clusters()[row], row < sample.cases()}] += sample.weights()[row];
    return sums;
  };
  const auto before = weights_by_cluster(*this);
  const auto after = weights_by_cluster(part);
  for (Index row = 0; row < part.rows(); ++row) {
    const std::pair key(part.clusters()[row], row < part.cases());
    part.rows_.weights[row] *= before.at(key) / after.at(key);
  }
  return part;
}

}  // namespace rocsmith
