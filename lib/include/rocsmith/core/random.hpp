#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace rocsmith {

inline constexpr std::uint64_t default_seed = 1;

/// A SplitMix64 stream. Each task forks its own by identity, so that no result depends on which other
/// tasks ran, or on which thread. The standard library's distributions are avoided: they differ by vendor.
class RandomStream {
 public:
  explicit RandomStream(std::uint64_t seed) : state_(mix(seed)) {}

  [[nodiscard]] RandomStream fork(std::uint64_t task) const {
    return RandomStream(state_ ^ mix(task + step));
  }
  [[nodiscard]] RandomStream fork(std::string_view task) const;

  std::uint64_t bits() { return mix(state_ += step); }
  /// Uniform on the open interval (0, 1).
  double uniform() { return (static_cast<double>(bits() >> 12U) + 0.5) * 0x1p-52; }
  /// Uniform on 0 .. count - 1.
  std::size_t below(std::size_t count) {
    return static_cast<std::size_t>(uniform() * static_cast<double>(count));
  }
  double normal();

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

 private:
  static constexpr std::uint64_t step = 0x9e3779b97f4a7c15;

  static std::uint64_t mix(std::uint64_t x) {
    x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27U)) * 0x94d049bb133111eb;
    return x ^ (x >> 31U);
  }

  std::uint64_t state_;
};

}  // namespace rocsmith
