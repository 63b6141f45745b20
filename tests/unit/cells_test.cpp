#include <charconv>

#include "io/formats/number_scan.hpp"
#include "reading.hpp"

using namespace rocsmith;
using namespace rocsmith::testing;

namespace {

std::string column_file(const Strings& cells, char delimiter) {
  std::string text = std::string("g") + delimiter + "x\n";
  for (const std::string& cell : cells) text += std::string("a") + delimiter + '"' + cell + "\"\n";
  return text;
}

std::vector<double> numbers_in(const Strings& cells, char delimiter = ',', const ReadOptions& options = {}) {
  return table_of(column_file(cells, delimiter), options).numbers(1);
}

std::string fault_among(const Strings& cells, char delimiter = ',') {
  return fault_in(column_file(cells, delimiter));
}

using Numbers = std::vector<double>;

}  // namespace

TEST_CASE("the usual spellings of missing") {
  for (const char* cell : {"", " ", "NA", "na", "N/A", "n.a.", "#N/A", "NaN", "null", "#NULL!", ".", "-",
                           "\u2014", "?", "None", "missing", "\u00A0"}) {
    CAPTURE(cell);
    CHECK(std::isnan(numbers_in({"1", cell, "2"})[1]));
  }
}

TEST_CASE("words that are gaps among numbers are labels among words") {
  CHECK(read_as("x,g\n1,none\n2,mild\n") == "x,g|1,none|2,mild");
  CHECK(read_as("x,g\n1,-\n2,+\n") == "x,g|1,-|2,+");
  CHECK(read_as("x,g\n1,not detected\n2,detected\n") == "x,g|1,not detected|2,detected");
}

TEST_CASE("the scan of a number agrees with the standard library, bit for bit") {
  RandomStream random(1);
  const auto digits = [&](std::size_t count) {
    std::string text(count, '0');
    for (char& digit : text) digit = static_cast<char>('0' + random.below(10));
    return text;
  };
  const std::array endings{",", "\n", "e-3,", "E2,", "e", "/", ":", ".5", "\xFA", " "};
  std::size_t wrong = 0;
  for (int i = 0; i < 100'000; ++i) {
    std::string text = i % 2 == 0 ? "-" : "";
    text.append(digits(1 + random.below(9))).append(".").append(digits(random.below(19)));
    text.append(endings.at(random.below(endings.size()))).append(" ").append(digits(random.below(30)));
    const char* last = text.data() + text.size();
    double expected = 0;
    double value = 0;
    const char* end = std::from_chars(text.data(), last, expected).ptr;
    wrong += scan_number(text.data(), last, DecimalMark::point, value) != end || value != expected ? 1 : 0;
  }
  CHECK(wrong == 0);
}

TEST_CASE("signs, spaces and asterisks") {
  CHECK(numbers_in({"\u22121.5", "+2", "\u00A03\u2009", "4.5*", "*5", "1e\u22122", "-6 **", ".5"}) ==
        Numbers{-1.5, 2, 3, 4.5, 5, 0.01, -6, 0.5});
}

TEST_CASE("nothing is read from part of a cell") {
  for (const char* cell : {"1.5mg", "12%", "(3)", "1-2", "--1", "+-1", "1.2.3", "1,23,4", "12 34", "10\u00B2",
                           "Inf", "-inf", "1e101", "1e999", "0x10", "#DIV/0!", "ND", "<", ">high"}) {
    CAPTURE(cell);
    CHECK(mentions(fault_among({"1", cell, "2"}), "t.csv, row 3, column 'x': "));
  }
}

TEST_CASE("thousands separators, where they are plain") {
  CHECK(numbers_in({"1,234.5", "2,000", "3.25"}) == Numbers{1234.5, 2000, 3.25});
  CHECK(numbers_in({"1.234,5", "2.000", "3,25"}, ';') == Numbers{1234.5, 2000, 3.25});
  CHECK(numbers_in({"1,234,567", "1,234"}) == Numbers{1'234'567, 1234});
  CHECK(numbers_in({"1\u202F234,5", "12 345", "1'000"}, ';') == Numbers{1234.5, 12'345, 1000});
  CHECK(numbers_in({"0,125", "1,234"}, ';') == Numbers{0.125, 1.234});
  CHECK(numbers_in({"5.125", "11.250"}, '\t') == Numbers{5.125, 11.25});
  CHECK(read_as("a,x\n0.5,\"1,234\"\n0.7,987\n") == "a,x|0.5,1234|0.7,987");
}

TEST_CASE("a separator that could be either is a question") {
  CHECK(mentions(fault_among({"987", "1,234"}),
                 "row 3, column 'x': '1,234' is ambiguous: it is 1234 with --decimal point, and 1.234 with "
                 "--decimal comma"));
  CHECK(mentions(fault_among({"1.5", "1,234"}), "ambiguous"));
  CHECK(mentions(fault_among({"987", "1.234"}, ';'), "ambiguous"));
  CHECK(mentions(fault_among({"987", "1.234"}, '\t'), "ambiguous"));
  CHECK(mentions(fault_in("a;x\n0,5;1.234\n0,7;2.345\n"), "ambiguous"));
  CHECK(numbers_in({"987", "1,234"}, ',', with(&ReadOptions::decimal, "point")) == Numbers{987, 1234});
  CHECK(numbers_in({"987", "1,234"}, ',', with(&ReadOptions::decimal, "comma")) == Numbers{987, 1.234});
  CHECK(mentions(fault_among({"1.5", "2.5", "3,5"}),
                 "row 4, column 'x': '3,5' does not fit the decimal point"));
}

TEST_CASE("a decimal mark that shows only far down the file") {
  Strings cells(500, "7");
  cells.insert(cells.end(), {"1,234", "2,5"});
  CHECK(numbers_in(cells, ';')[500] == 1.234);
  CHECK(numbers_in(cells, ',')[500] == 1.234);
}

TEST_CASE("censored values") {
  CHECK(numbers_in({"<0.6", "< 4", "\u22640.5", ">5000", ">=7", "<-2", "<LOD", "< lloq", "BDL"}) ==
        Numbers{0.3, 2, 0.25, 5000, 7, -2, below_limit, below_limit, below_limit});
  CHECK(numbers_in({"<0,6", ">1.000,5"}, ';') == Numbers{0.3, 1000.5});
  const Dataset data = dataset_of("status,x\n1,>9\n1,>9\n1,<1\n0,<LOD\n0,<1\n0,3\n");
  const CensoredCounts counts = data.summary.censored.at("x");
  CHECK(std::array{counts.cases_below, counts.controls_below, counts.cases_above, counts.controls_above} ==
        std::array<std::size_t, 4>{1, 2, 2, 0});
  CHECK(data.sample.rows() == 6);
}

TEST_CASE("a study's own codes") {
  const Numbers numbers = numbers_in({"5", "-999.0", "qns", "ND", "0"}, ',',
                                     with(&ReadOptions::codes, CellCodes{{"-999", "QNS"}, {"nd", "0"}, {}}));
  CHECK(numbers[0] == 5);
  CHECK((std::isnan(numbers[1]) && std::isnan(numbers[2])));
  CHECK((numbers[3] == below_limit && numbers[4] == below_limit));
  CHECK(mentions(refusal([] { dataset_of("status,x\n1,4\n1,-999\n0,3\n"); }), "--na=-999"));
  CHECK(mentions(refusal([] { dataset_of("status,x\n1,-4\n1,-999\n0,3\n"); }), "--na=-999"));
  CHECK(dataset_of("status,x\n1,-400\n1,-999\n0,3\n").sample.rows() == 3);
}

TEST_CASE("ids are kept as typed") {
  CHECK(read_as("id,x\n007,1\n7,2\n1.10,3\n", {}, {.as_text = {"ID"}}) == "id,x|007,1|7,2|1.10,3");
}
