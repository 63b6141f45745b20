#include "exercise.hpp"
#include "io/formats/readers.hpp"

// ReadStat 1.1.8 loses one variable's record when it refuses a transport file's description of it.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" const char* __lsan_default_suppressions() { return "leak:readstat_parse_xport"; }

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  if (rocsmith::is_statistics_file({data, size})) rocsmith::fuzzing::exercise({data, size}, false);
  return 0;
}
