#include "exercise.hpp"
#include "io/readers.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  if (rocsmith::is_statistics_file({data, size})) rocsmith::fuzzing::exercise({data, size}, false);
  return 0;
}
