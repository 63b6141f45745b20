#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

namespace rocsmith {

/// Folds one more of a row's values into its hash. Model files hold results of this, so it must never change.
inline std::uint64_t hash_with(std::uint64_t hash, std::uint64_t bits) {
  hash = (hash ^ bits) * 0x9e3779b97f4a7c15;
  return hash ^ (hash >> 29U);
}

/// The last 29 bits are rounded off, so that a value saved again with 15 digits hashes the same.
inline std::uint64_t hash_with_value(std::uint64_t hash, double value) {
  constexpr unsigned dropped = 29;
  const std::uint64_t bits =
      std::isnan(value) ? ~std::uint64_t{0} >> 1U : std::bit_cast<std::uint64_t>(value + 0.0);
  return hash_with(hash, (bits + (std::uint64_t{1} << (dropped - 1))) >> dropped);
}

}  // namespace rocsmith
