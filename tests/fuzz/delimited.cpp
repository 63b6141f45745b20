#include "exercise.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  rocsmith::fuzzing::exercise({data, size}, true);
  return 0;
}
