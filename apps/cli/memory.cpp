#include "memory.hpp"

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

void rocsmith::cli::keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_MAX, 0);         // NOLINT(concurrency-mt-unsafe)
  mallopt(M_TRIM_THRESHOLD, -1);  // NOLINT(concurrency-mt-unsafe)
#endif
}

#ifdef ROCSMITH_LARGE_PAGES
#include <sys/mman.h>

#include <memory>

namespace {

/// Filling a long table's columns in small pages takes about a quarter of a fit's time.
void* in_large_pages(void* block, std::size_t bytes) {
  constexpr std::size_t page = std::size_t{2} << 20U;
  void* start = block;
  if (bytes > 2 * page && block != nullptr && std::align(page, page, start, bytes) != nullptr)
    madvise(start, bytes / page * page, MADV_HUGEPAGE);
  return block;
}

}  // namespace

// The linker's --wrap sends this program's calls of malloc and of operator new here, and fixes these names.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
extern "C" {
void* __real_malloc(std::size_t bytes);
void* __real__Znwm(std::size_t bytes);
void* __wrap_malloc(std::size_t bytes) { return in_large_pages(__real_malloc(bytes), bytes); }
void* __wrap__Znwm(std::size_t bytes) { return in_large_pages(__real__Znwm(bytes), bytes); }
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
#endif
