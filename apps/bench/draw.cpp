// Draws one table of the benchmark, and prints it as CSV.
// usage: rocsmith-draw ROWS MARKERS KIND SEED, where KIND is normal, or skewed: as laboratories report, to
// three digits and with a limit of detection. With 0 markers it draws a follow-up table: five visits to a
// subject, a survival time, and one marker.

#include <cmath>
#include <cstdio>
#include <iterator>

#include "rocsmith/core/errors.hpp"
#include "simulation.hpp"

namespace rocsmith::bench {
namespace {

constexpr Index visits = 5;

void print_table(Index rows, Index markers, const std::string& kind, RandomStream random) {
  const bool follow_up = markers == 0;
  const Vector shifts = falling_shifts(std::max<Index>(markers, 1), 1.2);
  fmt::print("status{}", follow_up ? ",subject,visit,time" : "");
  for (Index j = 0; j < shifts.size(); ++j) fmt::print(",m{}", j + 1);
  // Cases come at even intervals, so that the first rows are a fair sample.
  const Index period = follow_up ? 2 * visits : 3;
  fmt::memory_buffer line;
  for (Index i = 0; i < rows; ++i, line.clear()) {
    const int status = i % period == period - 1 ? 1 : 0;
    const Vector normal =
        Vector::NullaryExpr(shifts.size(), [&] { return random.normal(); }) + status * shifts;
    fmt::format_to(std::back_inserter(line), "\n{}", status);
    if (follow_up) {
      fmt::format_to(std::back_inserter(line), ",{},{},{:.0f}", i / visits + 1, i % visits + 1,
                     1 - 1000 * std::log(random.uniform()));
    }
    for (const double value : normal) {
      const bool is_skewed = kind == "skewed";
      fmt::format_to(std::back_inserter(line), ",{:.{}g}", is_skewed ? std::max(0.2, std::exp(value)) : value,
                     is_skewed ? 3 : 6);
    }
    fmt::print("{}", fmt::string_view(line.data(), line.size()));
  }
  fmt::print("\n");
}

}  // namespace
}  // namespace rocsmith::bench

int main(int argc, char** argv) try {
  if (argc != 5) throw rocsmith::InputError("usage: rocsmith-draw ROWS MARKERS KIND SEED");
  const rocsmith::RandomStream seed(std::stoul(argv[4]));
  rocsmith::bench::print_table(std::stol(argv[1]), std::stol(argv[2]), argv[3],
                               seed.fork(argv[1]).fork(argv[2]).fork(argv[3]));
} catch (const std::exception& error) {
  static_cast<void>(std::fputs(error.what(), stderr));
  return 1;
}
