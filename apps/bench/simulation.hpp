#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

#include "rocsmith/core/random.hpp"
#include "rocsmith/core/sample.hpp"

namespace rocsmith::bench {

/// Independent standard normal markers; the cases' are shifted by `shifts`.
inline Sample shifted_normal(RandomStream& random, Index cases, Index controls, const Vector& shifts) {
  Matrix values = Matrix::NullaryExpr(cases + controls, shifts.size(), [&] { return random.normal(); });
  values.topRows(cases).rowwise() += shifts.transpose();
  std::vector<std::string> names;
  for (Index j = 0; j < shifts.size(); ++j) names.push_back(fmt::format("m{}", j + 1));
  return {std::move(values), cases, std::move(names)};
}

/// 1, 1/2, 1/3, ... scaled to this length, which is the distance between the classes in SDs.
inline Vector falling_shifts(Index markers, double distance) {
  return Vector::LinSpaced(markers, 1, static_cast<double>(markers)).cwiseInverse().normalized() * distance;
}

}  // namespace rocsmith::bench
