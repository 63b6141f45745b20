#include "search/exact/cone.hpp"

#include <bit>
#include <numeric>

namespace rocsmith {

Cone::Cone(int dimensions, unsigned negative) : dimensions_(dimensions) {
  const std::uint64_t all = (1U << dimensions) - 1;
  for (int j = 0; j < dimensions; ++j)
    add(Weights4::Unit(j) * ((negative >> j & 1U) != 0 ? -1 : 1), all ^ (1U << j));
}

Weights4 Cone::centre() const {
  Weights4 sum = Weights4::Zero();
  for (const Weights4& corner : corners_) sum += corner;
  return sum / static_cast<double>(corners_.size());
}

void Cone::add(const Weights4& corner, std::uint64_t faces) {
  corners_.push_back(corner);
  faces_.push_back(faces);
}

// The double description method's test: two corners share an edge if no third lies on all their common
// planes.
bool Cone::adjacent(std::size_t a, std::size_t b) const {
  const std::uint64_t common = faces_[a] & faces_[b];
  if (std::popcount(common) < dimensions_ - 2) return false;
  return std::ranges::count_if(faces_, [&](std::uint64_t faces) { return (faces & common) == common; }) == 2;
}

void Cone::forget_idle_planes() {
  std::array<std::uint64_t, 3> touched{};  // By at least one, two and three corners.
  for (const std::uint64_t faces : faces_) {
    touched[2] |= touched[1] & faces;
    touched[1] |= touched[0] & faces;
    touched[0] |= faces;
  }
  for (std::uint64_t& faces : faces_) faces &= touched.at(dimensions_ - 2);
}

std::optional<std::array<Cone, 2>> Cone::cut(const Weights4& normal, double tolerance) const {
  const std::uint64_t used = std::accumulate(faces_.begin(), faces_.end(), std::uint64_t{0}, std::bit_or<>());
  const std::uint64_t plane = ~used & (used + 1);
  if (plane == 0) return std::nullopt;

  std::array<Cone, 2> parts{Cone(dimensions_), Cone(dimensions_)};
  for (Cone& part : parts) {
    part.corners_.reserve(corners_.size() + 4);
    part.faces_.reserve(corners_.size() + 4);
  }
  for (std::size_t a = 0; a < corners_.size(); ++a) {
    const double height = normal.dot(corners_[a]);
    if (std::abs(height) <= tolerance) {
      for (Cone& part : parts) part.add(corners_[a], faces_[a] | plane);
      continue;
    }
    parts[height > 0 ? 0 : 1].add(corners_[a], faces_[a]);
    for (std::size_t b = 0; height > 0 && b < corners_.size(); ++b) {
      const double depth = -normal.dot(corners_[b]);
      if (depth <= tolerance || !adjacent(a, b)) continue;
      const Weights4 meeting = (depth * corners_[a] + height * corners_[b]) / (height + depth);
      for (Cone& part : parts) part.add(meeting, (faces_[a] & faces_[b]) | plane);
    }
  }
  for (Cone& part : parts) part.forget_idle_planes();
  return parts;
}

}  // namespace rocsmith
