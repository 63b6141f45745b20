#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "rocsmith/core/sample.hpp"

namespace rocsmith {

/// Up to four weights, padded with zeros.
using Weights4 = Eigen::Vector4d;

/// A convex cone of weight vectors within one orthant, held as its corners. Their absolute weights sum to 1.
class Cone {
 public:
  /// Bit j of `negative` makes weight j negative.
  Cone(int dimensions, unsigned negative);

  [[nodiscard]] const std::vector<Weights4>& corners() const { return corners_; }
  [[nodiscard]] Weights4 centre() const;

  /// The parts on either side of the plane normal . w = 0. Corners within `tolerance` lie on it. Empty if
  /// the cone has too many faces to cut again.
  [[nodiscard]] std::optional<std::array<Cone, 2>> cut(const Weights4& normal, double tolerance) const;

 private:
  explicit Cone(int dimensions) : dimensions_(dimensions) {}

  [[nodiscard]] bool adjacent(std::size_t a, std::size_t b) const;
  void add(const Weights4& corner, std::uint64_t faces);
  void forget_idle_planes();

  int dimensions_;
  std::vector<Weights4> corners_;
  /// For each corner, one bit for each bounding plane that it lies on.
  std::vector<std::uint64_t> faces_;
};

}  // namespace rocsmith
