#include <fmt/format.h>

#include <functional>

#include "reading.hpp"
#include "rocsmith/io/dataset.hpp"

using namespace rocsmith;
using namespace rocsmith::testing;

namespace {

/// 20 cases and then 20 controls, with a marker x and one more column.
std::string study_with(const std::string& name, const std::function<std::string(int)>& cell) {
  std::string text = "status,x," + name + "\n";
  for (int i = 0; i < 40; ++i) text += fmt::format("{},{}.5,{}\n", i < 20 ? 1 : 0, i * 7 % 11, cell(i));
  return text;
}

std::function<std::string(int)> numbered(const std::function<int(int)>& value) {
  return [=](int i) { return std::to_string(value(i)); };
}

void check_left_out(const std::string& name, const std::function<std::string(int)>& cell,
                    const std::string& reason) {
  CAPTURE(name);
  const Dataset data = dataset_of(study_with(name, cell));
  CHECK(data.sample.names() == Strings{"x"});
  CHECK(notes_mention(data.summary.notes, fmt::format("'{}' ({})", name, reason)));
}

DataOptions labelled(Strings cases, Strings controls) {
  return with(&DataOptions::outcome, OutcomeOptions{"status", std::move(cases), std::move(controls)});
}

std::string fault_of(const std::string& text, const DataOptions& options = {}) {
  return refusal([&] { dataset_of(text, options); });
}

}  // namespace

TEST_CASE("codings that speak for themselves") {
  for (const auto& [yes, no] :
       {std::pair("1.0", "0"), {"TRUE", "false"}, {"Yes", "no "}, {"Case.", "CONTROL"}}) {
    const Dataset data = dataset_of(fmt::format("status,x\n{0},1\n{1},2\n{0},3\n", no, yes));
    CHECK(data.sample.cases() == 1);
    CHECK(data.row_numbers == std::vector<std::uint32_t>{3, 2, 4});
  }
}

TEST_CASE("other codings are never guessed") {
  CHECK(mentions(fault_of("status,x\n1,1\n2,2\n2,3\n"),
                 "'1' (1 row), '2' (2 rows). Say which is which with --case"));
  const std::string three = "status,x\nA,1\na,2\nB,3\nC,4\n,5\n";
  CHECK(mentions(fault_of(three, labelled({"a"}, {})), "Give both"));
  CHECK(mentions(fault_of(three, labelled({"a"}, {"d"})), "It has no 'd'"));
  CHECK(mentions(fault_of(three, labelled({"a"}, {"A"})), "named twice"));
  CHECK(dataset_of(three, labelled({"a", "c"}, {})).sample.cases() == 3);
  const Counts counts = dataset_of(three, labelled({"a"}, {"b"})).summary.counts;
  CHECK(std::array{counts.cases, counts.controls, counts.other_labels, counts.without_outcome} ==
        std::array<std::size_t, 4>{2, 1, 1, 1});
}

TEST_CASE("an outcome that heads each group of rows is not taken for two subjects") {
  CHECK(
      mentions(fault_of("status,x\ncase,1\n,2\n,3\n,4\ncontrol,5\n,6\n,7\n"), "Fill in every row's outcome"));
}

TEST_CASE("identifiers, dates and text are left out and listed") {
  const auto scattered = numbered([](int i) { return 100'000 + i * 7919 % 10'007; });
  check_left_out("PatientID", scattered, "identifier");
  check_left_out("tube_id", scattered, "identifier");
  check_left_out("Hospital no.", scattered, "identifier");
  check_left_out("k", numbered([](int i) { return 1000 + 3 * i; }), "identifier");
  CHECK(mentions(fault_of(study_with("k", numbered([](int i) { return i % 20 + 1; }))),
                 "the id '1' is in 2 rows"));
  check_left_out("k", numbered([](int i) { return (i < 20 ? 100 : 200) + i * 7 % 20; }), "identifier");
  check_left_out(
      "seen", [](int i) { return fmt::format("{}/1/2020", i % 28 + 1); }, "date");
  check_left_out("Visit date", numbered([](int i) { return 43'000 + i * 7 % 13; }), "date");
  check_left_out(
      "place", [](int i) { return i == 3 ? "2" : fmt::format("ward {}", i % 5); }, "text");
  check_left_out(
      "spare", [](int) { return ""; }, "empty");
}

TEST_CASE("rows that share an id stop the analysis, however many ids there are") {
  std::string text = "id,status,x\n";
  for (int i = 0; i < 24'000; ++i) text += fmt::format("S{},{},{}.5\n", i % 12'000, i % 2, i % 7);
  CHECK(mentions(fault_of(text), "is in 2 rows, and 11999 other ids are repeated too"));
  CHECK(dataset_of(text, with(&DataOptions::grouping, GroupingOptions{"id", {}, {}, {}, {}}))
            .summary.counts.case_subjects == 6000);
}

TEST_CASE("markers that only resemble identifiers are kept") {
  CHECK(dataset_of("status,x,y\n0,1,5\n0,2,3\n1,3,9\n1,4,1\n").sample.marker_count() == 2);
  CHECK(dataset_of(study_with("ID1", numbered([](int i) { return i * 7 % 13; }))).sample.marker_count() == 2);
  CHECK(dataset_of(study_with("NO", [](int i) { return fmt::format("{}.25", i); })).sample.marker_count() ==
        2);
  const std::string counting = study_with("k", numbered([](int i) { return i; }));
  CHECK(dataset_of(counting, with(&DataOptions::exclude, Strings{"x"})).sample.names() == Strings{"k"});
  CHECK(dataset_of(counting, with(&DataOptions::markers, Strings{"k", "x"})).sample.marker_count() == 2);
}

TEST_CASE("a numeric column with words in it is an error") {
  CHECK(mentions(fault_of(study_with("y", [](int i) { return i == 7 ? "haemolysed" : "1.5"; })),
                 "row 9, column 'y'"));
  CHECK(mentions(fault_of(study_with("y", [](int i) { return i < 37 ? "ND" : fmt::format("{}", i); })),
                 "--below-limit"));
  CHECK(mentions(fault_of(study_with("y", [](int i) { return fmt::format("{} mg", i); })), "'0 mg'"));
}

TEST_CASE("two columns of one name are an error only if they are in use") {
  const std::string text = "status,a,a,b\n1,1,2,3\n0,4,5,6\n";
  CHECK(mentions(fault_of(text), "columns 2 and 3 are both named 'a'"));
  CHECK(dataset_of(text, with(&DataOptions::markers, Strings{"b"})).sample.marker_count() == 1);
  CHECK(dataset_of(text, with(&DataOptions::exclude, Strings{"a"})).sample.marker_count() == 1);
  CHECK(mentions(fault_of(text, with(&DataOptions::markers, Strings{"b", "B"})), "twice"));
}

TEST_CASE("a text column of two levels becomes 0 and 1 when it is asked for") {
  DataOptions options = with(&DataOptions::markers, Strings{"t"});
  const Dataset data = dataset_of("status,t\n1,M\n1,f\n0,F\n", options);
  CHECK(data.sample.markers() == Eigen::Vector3d(1, 0, 0));
  CHECK(dataset_of("status,t\n1,control\n0,case\n", options).sample.markers() == Eigen::Vector2d(0, 1));
  CHECK(mentions(fault_of("status,t\n1,a\n0,b\n0,c\n", options), "exactly two"));
  Model model;
  model.terms = {{.marker = "t", .rule = {}, .coefficient = 1}};
  model.data = data.summary;
  const auto scores_of = [&](const std::string& text) {
    return score_rows(parse_table(text, "test", {}, {}), model).scores;
  };
  CHECK(scores_of("status,t\n1,m\n0,M\n") == Eigen::Vector2d(1, 1));
  CHECK_THROWS_WITH(scores_of("status,t\n1,M\n0,X\n"),
                    doctest::Contains("row 3, column 't': 'X' is neither"));
}

TEST_CASE("a column that restates the outcome is flagged") {
  const auto group = numbered([](int i) { return i < 20 ? 2 : 1; });
  check_left_out("k", group, "restates the outcome");
  const Dataset asked = dataset_of(study_with("group", group), with(&DataOptions::markers, Strings{"group"}));
  CHECK(notes_mention(asked.summary.notes, "'group' merely restates"));
  check_left_out("k", numbered([](int i) { return i < 20 ? i % 6 + 5 : 0; }), "restates the outcome");
}

TEST_CASE("rows with gaps are counted by class, and uneven gaps are flagged") {
  const std::string uneven = study_with("y", [](int i) { return i < 14 || i == 30 ? "" : "1.5"; });
  const DataSummary summary =
      dataset_of(uneven, with(&DataOptions::incomplete, IncompleteRows::drop)).summary;
  CHECK((summary.counts.cases_left_out == 14 && summary.counts.controls_left_out == 1));
  CHECK(notes_mention(summary.notes, "'y' (14 of 20 cases, 1 of 20 controls)"));
  CHECK(dataset_of(uneven, with(&DataOptions::incomplete, IncompleteRows::fill)).sample.rows() == 40);
  CHECK(!notes_mention(
      dataset_of(study_with("y", [](int i) { return i % 5 == 0 ? "" : "1.5"; })).summary.notes, "one class"));
  CHECK(mentions(fault_of(study_with("y", [](int i) { return i < 20 ? "1.5" : ""; }),
                          with(&DataOptions::markers, Strings{"x", "y"})),
                 "no control has a value for every marker. Most often missing: 'y'"));
}
