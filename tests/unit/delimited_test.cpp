#include <fmt/format.h>
#include <rapidcheck.h>

#include "io/limits.hpp"
#include "reading.hpp"

using namespace rocsmith;
using namespace rocsmith::testing;

namespace {

struct Dialect {
  char delimiter;
  bool decimal_comma;
  std::string line_end;
  bool quote_all;
  bool padded;
  bool byte_order_mark;
  bool final_line_end;

  [[nodiscard]] std::string cell(const std::string& text) const {
    const bool needs_quotes = text.find_first_of(std::string("\"\r\n") + delimiter) != std::string::npos;
    std::string written = text;
    if (quote_all || needs_quotes) {
      written = "\"";
      for (const char letter : text) written.append(letter == '"' ? 2 : 1, letter);
      written += '"';
    }
    return padded ? " " + written + " " : written;
  }

  [[nodiscard]] std::string number(double value) const {
    std::string text = std::isnan(value) ? "" : fmt::format("{}", value);
    if (decimal_comma) std::ranges::replace(text, '.', ',');
    return text;
  }

  [[nodiscard]] std::string file(const std::vector<Strings>& rows) const {
    std::string text = byte_order_mark ? "\uFEFF" : "";
    for (const Strings& row : rows) {
      for (const std::string& each : row)
        text += cell(each) + (&each == &row.back() ? "" : std::string{delimiter});
      if (final_line_end || &row != &rows.back()) text += line_end;
    }
    return text;
  }
};

Dialect any_dialect() {
  const auto flag = [] { return *rc::gen::arbitrary<bool>(); };
  return {*rc::gen::element(',', ';', '\t', '|'),
          flag(),
          *rc::gen::element<std::string>("\n", "\r\n", "\r"),
          flag(),
          flag(),
          flag(),
          flag()};
}

std::vector<Strings> turned(const std::vector<Strings>& rows) {
  std::vector<Strings> columns(rows[0].size());
  for (const Strings& row : rows) {
    for (std::size_t j = 0; j < row.size(); ++j) columns[j].push_back(row[j]);
  }
  return columns;
}

double any_value(RandomStream& random) {
  const double value = random.normal();
  switch (*rc::gen::inRange(0, 5)) {
    case 0:
      return value;
    case 1:
      return std::round(1000 * value);
    case 2:
      return std::round(1e5 * value) / 1000;
    case 3:
      return value * std::pow(10, *rc::gen::inRange(-300, 90));
    default:
      return missing_value;
  }
}

/// Large enough for several waves of blocks, with line ends in quotes to mislead them.
std::string long_file(std::size_t rows) {
  std::string text = "x,note\r\n";
  for (std::size_t i = 0; i < rows; ++i) text += fmt::format("{}.5,\"{:a<60}\n\"\"b\"\"\nc\"\r\n", i, "");
  return text;
}

}  // namespace

TEST_CASE("random tables survive every dialect, in rows or in columns") {
  CHECK(rc::check([] {
    const Dialect dialect = any_dialect();
    RandomStream random(*rc::gen::arbitrary<std::uint64_t>());
    const auto count = *rc::gen::inRange<std::size_t>(2, 30);
    std::vector<std::vector<double>> markers(*rc::gen::inRange<std::size_t>(1, 6));
    std::vector<Strings> rows{{"id", "note"}};
    for (std::size_t j = 0; j < markers.size(); ++j)
      rows[0].push_back(fmt::format("m{}{}", j, *rc::gen::element("", ", \u00B5g", "; \"x\"")));
    for (std::size_t i = 0; i < count; ++i) {
      Strings& row = rows.emplace_back(
          Strings{fmt::format("s{}", i),
                  *rc::gen::element<std::string>("a", "b, c; d", "5\" tube", "\"e\"", "\u00E9|\u4E2D", "")});
      for (std::vector<double>& marker : markers)
        row.push_back(dialect.number(marker.emplace_back(i == 0 ? 0.25 : any_value(random))));
    }
    ReadOptions options;
    options.transpose = *rc::gen::arbitrary<bool>();
    const Table table = table_of(dialect.file(options.transpose ? turned(rows) : rows), options);
    RC_ASSERT(table.rows() == count);
    RC_ASSERT(table.columns.size() == rows[0].size());
    for (std::size_t j = 0; j < rows[0].size(); ++j) {
      RC_ASSERT(table.columns[j].name == rows[0][j]);
      for (std::size_t i = 0; i < count; ++i) {
        if (j < 2) RC_ASSERT(table.columns[j].label(i) == rows[i + 1][j]);
        if (j >= 2) RC_ASSERT(dialect.number(table.numbers(j)[i]) == rows[i + 1][j]);
      }
    }
  }));
}

TEST_CASE("a long file is the same on one thread and on two, wherever its blocks start") {
  const std::size_t rows = 40'000;
  const std::string text = long_file(rows);
  for (const int threads : {1, 2}) {
    const Table table = table_of(text, with(&ReadOptions::threads, threads));
    REQUIRE(table.rows() == rows);
    std::size_t wrong = 0;
    for (std::size_t i = 0; i < rows; ++i)
      wrong += table.columns[0].numbers[i] != static_cast<double>(i) + 0.5 || table.row_numbers[i] != i + 2
                   ? 1
                   : 0;
    CHECK(wrong == 0);
    CHECK(table.columns[1].texts == Strings{fmt::format("{:a<60} \"b\" c", "")});
    CHECK(
        mentions(fault_in(text + "1,\"open\n", with(&ReadOptions::threads, threads)), "row 40002, column 2"));
  }
}

TEST_CASE("quotation marks") {
  CHECK(read_as("a,b\n5\" tube,1\n\"Best\" one,2\n") == "a,b|5\" tube,1|\"Best\" one,2");
  CHECK(mentions(fault_in("a,b\nx,1\n\"y,2\nz,3\n"), "row 3, column 1: a quotation mark"));
  // Ditto marks would pair up, and take a row with them.
  CHECK(mentions(fault_in("a,b,c\nx,1,2\n\",3,4\n\",5,6\ny,7,8\n"), "row 3, column 1: a quotation mark"));
}

TEST_CASE("rows of the wrong length") {
  CHECK(mentions(fault_in("a,b\n1,2\n3,4,5\n6,7\n"),
                 "row 3, column 3: the row has 3 cells, but the header has 2"));
  CHECK(mentions(fault_in("a,b,\n1,2,\n3,4,5\n"), "row 3, column 3"));
  CHECK(mentions(fault_in("a,b\nx,1,5\ny,2,5\n"), "row 2, column 3"));
  CHECK(read_as("a,b\n1,2,,\n3,4,\n") == "a,b|1,2|3,4");
  const Table ragged = table_of("a,b\n1,2\n3\n5,6\n");
  CHECK(shown(ragged) == "a,b|1,2|3,|5,6");
  CHECK(notes_mention(ragged.notes, "Row 3"));
}

TEST_CASE("the delimiter is not misled by lists in cells, and can be named") {
  CHECK(table_of("x\tnote\n2.5\t1,2,3,4\n4.5\t3,4,5,6\n").numbers(0)[1] == 4.5);
  CHECK(read_as("A title\nid,10.5,11.5\na;b,1,2\nc,3,4\n") == "id,10.5,11.5|a;b,1,2|c,3,4");
  CHECK(read_as("x\n1,5\n2,5\n", with(&ReadOptions::delimiter, "semicolon")) == "x|1.5|2.5");
  CHECK(mentions(fault_in("x\n1\n", with(&ReadOptions::delimiter, "coma")), "Did you mean 'comma'?"));
}

TEST_CASE("text is UTF-8 unless another encoding is named") {
  const std::string latin = "a,b\r\nx,1\r\n\xB5g,2\r\n";
  CHECK(
      mentions(fault_in(latin), "line 3: this is not UTF-8 text. Name the file's encoding with --encoding"));
  CHECK(read_as(latin, with(&ReadOptions::encoding, "windows-1252")) == "a,b|x,1|\u00B5g,2");
  const std::string wide("\xFF\xFEx\0\n\0007\0", 8);
  CHECK(mentions(fault_in(wide), "--encoding UTF-16"));
  CHECK(read_as(wide, with(&ReadOptions::encoding, "UTF-16")) == "x|7");
  CHECK(mentions(fault_in(latin, with(&ReadOptions::encoding, "ASCII")), "line 3: this is not ASCII"));
  CHECK(mentions(fault_in(latin, with(&ReadOptions::encoding, "nonsense")), "unknown --encoding"));
}

TEST_CASE("files without a table") {
  CHECK(mentions(fault_in(""), "is empty"));
  CHECK(mentions(fault_in(" \n,,\n"), "is empty"));
  CHECK(mentions(fault_in("a,b\n"), "no rows of data"));
  CHECK(mentions(fault_in("\xD0\xCF\x11\xE0...."), "Save it as .xlsx"));
  CHECK(mentions(fault_in("a\n1\n", with(&ReadOptions::sheet, "1")), "--sheet has no effect"));
}

TEST_CASE("limits") {
  CHECK(mentions(fault_in("a,b\n1," + std::string(limits::cell_bytes + 1, 'x')),
                 "row 2, column 2: the cell is longer"));
  CHECK(mentions(fault_in(std::string(limits::columns, ',')), "limit of 1000000 columns"));
  CHECK(mentions(fault_in("a\n1" + std::string(limits::rows, '\n')), "limit of 20000000 rows"));
  std::string sparse;
  for (int j = 0; j < 20'000; ++j) sparse += "a,";
  for (int i = 0; i < 30'000; ++i) sparse += "\n1";
  CHECK(mentions(fault_in(sparse, with(&ReadOptions::header_row, 1U)), "limit of 500000000 cells"));
}
