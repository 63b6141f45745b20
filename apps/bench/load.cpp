// Times load_dataset, from the file to the finished sample. reading.py runs it.
#include <fmt/format.h>
#include <sys/resource.h>

#include <chrono>
#include <ctime>

#include "rocsmith/io/dataset.hpp"

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument("usage: rocsmith-load FILE THREADS");
  rocsmith::DataOptions options;
  options.outcome.column = "status";
  options.read.threads = std::stoi(argv[2]);
  const auto start = std::chrono::steady_clock::now();
  const std::clock_t cpu_start = std::clock();
  const rocsmith::Dataset data = rocsmith::load_dataset(argv[1], options);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  const double cpu = static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC;
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  fmt::print(R"({{"seconds": {}, "cpu_seconds": {}, "peak_bytes": {}, "values": {}, "sum": {}}})",
             elapsed.count(), cpu, usage.ru_maxrss * 1024, data.sample.markers().size(),
             data.sample.markers().sum());
  return 0;
} catch (const std::exception& error) {
  static_cast<void>(std::fputs(error.what(), stderr));
  return 1;
}
