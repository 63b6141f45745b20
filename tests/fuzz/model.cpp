#include "rocsmith/model/model.hpp"
#include "exercise.hpp"
#include "rocsmith/report/analysis_reports.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace rocsmith;
  Model model;
  try {
    model = parse_model({data, size}, "input");
  } catch (const InputError&) {
    return 0;
  }
  // Whatever loads must score, export, and survive being written and read again.
  const std::string written = write_model(model);
  fuzzing::require(write_model(parse_model(written, "copy")) == written);
  fuzzing::require(model.scores(Matrix::Ones(2, std::ssize(model.terms)), model.markers()).size() == 2);
  fuzzing::require(!render_csv(formula_table(model)).empty());
  return 0;
}
