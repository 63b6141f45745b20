#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>

#include "rocsmith/core/matrix.hpp"

namespace rocsmith {

/// For memory that is about to be filled. Touching it first in small pages takes about as long as making
/// the numbers that go into it.
inline void prefer_large_pages([[maybe_unused]] double* first, [[maybe_unused]] std::size_t count) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t page = std::size_t{2} << 20U;
  void* start = first;
  std::size_t bytes = count * sizeof(double);
  if (std::align(page, page, start, bytes) != nullptr) ::madvise(start, bytes / page * page, MADV_HUGEPAGE);
#endif
}

inline Matrix matrix_to_fill(Index rows, Index columns) {
  Matrix matrix(rows, columns);
  prefer_large_pages(matrix.data(), matrix.size());
  return matrix;
}

}  // namespace rocsmith
