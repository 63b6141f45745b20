#include "rocsmith/command/command.hpp"

#include <algorithm>
#include <thread>

#include "export/rounding.hpp"
#include "rocsmith/command/hosts.hpp"
#include "rocsmith/io/dataset.hpp"
#include "rocsmith/validate/fit_panel.hpp"
#include "support.hpp"

using namespace rocsmith;
using namespace rocsmith::testing;

namespace {

/// Six subjects, with a marker of numbers and one of text.
struct SmallFrame {
  std::vector<double> status{1, 1, 1, 0, 0, 0};
  std::vector<double> level{5, 4, 1, 3, 2, 0};
  std::vector<std::int32_t> codes{1, 1, 1, 0, 0, 1};
  std::vector<std::string> labels{"low", "high"};
  bool ordered = false;

  [[nodiscard]] Job job(const std::string& command, const std::string& marker) const {
    return {command,
            {{"outcome", std::string("status")}, {"markers", marker}},
            Frame{"frame", {{"status", status}, {"level", level}, {"text", {}, codes, labels, ordered}}}};
  }
  [[nodiscard]] double auc_of(const std::string& marker) const {
    return nlohmann::json::parse(
        run(job("roc", marker), serial)->report().json)["markers"][0]["auc"]["estimate"];
  }
};

}  // namespace

TEST_CASE("a frame gives what its file gives") {
  const std::string path = project_file("datasets/simulated_spread.csv");
  const Table table = read_table(path, {}, {});
  Frame frame{path};
  for (const Column& column : table.columns) frame.columns.push_back({column.name, column.numbers});
  for (const char* command : {"roc", "fit", "compare", "screen"}) {
    Job job{command, {{"outcome", std::string("status")}, {"fpf", 0.2}, {"seed", 7.0}}, path};
    const auto from_file = run(job, serial);
    job.data = frame;
    const auto from_frame = run(job, serial);
    CHECK(from_frame->report().json == from_file->report().json);
    CHECK(from_frame->notes() == from_file->report().notes);
    CHECK(render_html(from_frame->page(serial)) == render_html(from_file->page(serial)));
  }
}

TEST_CASE("a frame's text is read as a file's cells are") {
  SmallFrame frame;
  CHECK(frame.auc_of("level") == Near{7.0 / 9});
  CHECK(frame.auc_of("text") == Near{5.0 / 6});
  frame.labels = {"west", "east"};
  CHECK_THROWS_WITH(static_cast<void>(frame.auc_of("text")), doctest::Contains("--high-label"));
  frame.ordered = true;
  CHECK(frame.auc_of("text") == Near{5.0 / 6});
  frame.labels = {"<4", "4.5"};
  CHECK(frame.auc_of("text") == Near{5.0 / 6});
  frame.level[3] = -HUGE_VAL;
  CHECK(mentions(refusal([&] { return frame.auc_of("level"); }), "frame, row 4, column 'level'"));
  frame.level.pop_back();
  CHECK(mentions(refusal([&] { return frame.auc_of("level"); }), "does not have 6 rows"));
}

TEST_CASE("settings are converted only if nothing is lost") {
  const SmallFrame frame;
  const auto refusal_of = [&](const std::string& name, const Setting& setting) {
    Job job = frame.job("compare", "level");
    job.settings.insert(job.settings.end(), {{"folds", std::string("3")}, {name, setting}});
    return refusal([&] { return run(job, serial); });
  };
  CHECK(refusal_of("case", 1.0).empty());
  CHECK(refusal_of("no_intervals", true).empty());
  CHECK(refusal_of("repeats", std::vector{2.0}).empty());
  CHECK(mentions(refusal_of("repeats", 2.5), "--repeats must be a whole number"));
  CHECK(mentions(refusal_of("seed", -1.0), "from 0 up"));
  CHECK(mentions(refusal_of("fpf", missing_value), "--fpf must be a number"));
  CHECK(mentions(refusal_of("fpf", std::vector{0.1, 0.2}), "takes one value"));
  CHECK(mentions(refusal_of("folds", 2.0), "given twice"));
  CHECK(mentions(refusal_of("fold.colum", true), "'--fold-column'"));
  CHECK(mentions(refusal_of("sheet", 1.0), "which is a data frame"));
  CHECK(mentions(refusal([] { return run({"plan"}, serial); }), "--within is required"));
  CHECK(mentions(refusal([] { return run({"predict"}, serial); }), "takes one model"));
}

TEST_CASE("the calls that rounding changes are those of scoring every row again") {
  RandomStream random(11);
  std::uint64_t changed = 0;
  for (const char* objective : {"logistic", "smooth-auc", "lda"}) {
    const Sample normal = normal_sample(random, 700, 900, 4);
    const Sample sample = normal.with_values((normal.markers().array() + 30).matrix());
    FitOptions options;
    options.objective = objective;
    options.transform = "log";
    const PanelFit fit = fit_panel(sample, options, serial);
    const std::vector<std::uint64_t> counts = count_changed_calls(fit.model, sample, fit.scores);
    for (int digits = 1; digits <= most_rounded_digits; ++digits) {
      const Model coarse = rounded(fit.model, digits);
      CHECK(counts[digits - 1] ==
            ((coarse.scores(sample).array() > coarse.threshold) != (fit.scores.array() > fit.model.threshold))
                .count());
    }
    changed += counts[3];
  }
  CHECK(changed > 0);
}

TEST_CASE("supervised work is watched on the calling thread, and stops when told to") {
  const auto endless = [](const Execution& execution) {
    for (;;) {
      execution.report("waiting", 1, 2);
      execution.check_stop();
      std::this_thread::yield();
    }
  };
  const auto caller = std::this_thread::get_id();
  CHECK_THROWS_AS(supervise(1, endless,
                            [&](const ProgressState& state) {
                              CHECK(std::this_thread::get_id() == caller);
                              return state.stage != "waiting";
                            }),
                  Cancelled);
  CHECK_THROWS_AS(
      supervise(1, endless, [](const ProgressState&) -> bool { throw std::domain_error("host"); }),
      std::domain_error);
  CHECK(refusal([] {
          supervise(
              1, [](const Execution&) { throw InputError("work"); },
              [](const ProgressState&) { return true; });
        }) == "work");
}

TEST_CASE("messages name arguments as R's and Python's users type them") {
  const std::string message =
      "Bland's column '--seed 2' needs --missing drop, --max-markers 3 or --independent. See --fpf-from, not "
      "--output.";
  CHECK(with_argument_names(message, Host::r) ==
        "Bland's column '--seed 2' needs `missing = \"drop\"`, `max_markers = 3` or `independent = TRUE`. "
        "See `fpf_from`, not --output.");
  CHECK(with_argument_names("Add --independent 3 times, or --case 'A b'.", Host::python) ==
        "Add `independent=True` 3 times, or `case='A b'`.");
}

TEST_CASE("a job takes methods of the user's own, with or without a formula") {
  std::vector<MethodEntry> methods = built_in_methods();
  methods.push_back({.name = "last", .summary = "the last marker", .run = [](const MethodProblem& problem) {
                       return Solution{Vector::Unit(problem.design.markers(), problem.design.markers() - 1)};
                     }});
  methods.push_back(
      {.name = "opaque",
       .summary = "the same",
       .score = [](const Sample& training, const Matrix& others, RandomStream, const Execution&) {
         return BlackBoxScores{training.markers().rightCols(1), others.rightCols(1)};
       }});
  Job job{"compare",
          {{"outcome", std::string("status")}, {"methods", std::vector<std::string>{"last", "opaque"}}},
          project_file("datasets/simulated_spread.csv")};
  CHECK(mentions(refusal([&] { run(job, serial); }), "unknown objective or method"));
  job.registry.methods = &methods;
  const auto result = run(job, serial);
  const nlohmann::json found = nlohmann::json::parse(result->report().json)["methods"];
  CHECK(found[0]["training"]["auc"]["estimate"] > 0.6);
  CHECK(found[0]["averaged"]["auc"] == found[1]["averaged"]["auc"]);
  CHECK(mentions(render_html(result->page(serial)), "was the last marker"));
}
